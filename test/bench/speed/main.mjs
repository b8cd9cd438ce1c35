// `npm run bench`. See ../README.md.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'

const PARTS = [
  'import',
  'checking',
  'answers',
  'engines',
  'scale',
  'window',
  'long-pdf',
  'compare',
  'large-table',
  'release',
]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: PARTS.join() },
    baseline: { type: 'string' },
    questions: { type: 'string' },
    release: { type: 'string' },
    contracts: { type: 'string' },
    gguf: { type: 'string' },
    passages: { type: 'string', default: '10000,100000' },
  },
})
const fromUser = (path) => path && resolve(process.env.INIT_CWD ?? '.', path)
const scratch = mkdtempSync(join(tmpdir(), 'pincite-bench-'))
const settings = {
  scratch,
  folder: fromUser(positionals[0]),
  questions: fromUser(values.questions),
  gguf: fromUser(values.gguf),
  release: fromUser(values.release),
  contracts: fromUser(values.contracts),
  baseline: values.baseline?.split(' '),
  sizes: values.passages.split(',').map(Number),
}

try {
  for (const part of values.only.split(',')) {
    if (!PARTS.includes(part)) throw new Error(`--only takes ${PARTS.join(', ')}`)
    console.log(`\n# ${part}`)
    await (await import(`./${part}.mjs`)).default(settings)
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
