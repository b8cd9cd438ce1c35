// This build beside a released one, in the checkout that --release names: indexing on both runtimes, asking, and a table.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../support/workspace.ts'
import { meanWait, sampleOf } from './asking.mjs'
import { corpusOf } from './corpus.mjs'
import { environment, PINCITE, peakMemoryMb, report, succeed } from './measure.mjs'

const QUESTIONS = 30
const WITHOUT_NATIVE = {
  NODE_OPTIONS: `--import ${pathToFileURL(join(ROOT, 'test/support/without-native-runtime.mjs'))}`,
}

/** The whole folder would take twenty minutes in WASM. */
function everyFifthFileOf(folder, scratch) {
  const sample = join(scratch, 'sample')
  mkdirSync(sample)
  const names = readdirSync(folder).sort()
  for (const name of names.filter((_, i) => i % 5 === 0)) copyFileSync(join(folder, name), join(sample, name))
  return sample
}

function questionsOn(contracts) {
  const lines = readFileSync(join(contracts, 'questions.jsonl'), 'utf8').trim().split('\n')
  return [...new Set(lines.map((line) => JSON.parse(line).question))]
}

export default async function measureRelease(settings) {
  const { scratch, release, contracts } = settings
  if (!release) return console.log('Skipped: it needs --release, a built checkout of a released version.')
  const { folder, questions } = await corpusOf(settings)
  const builds = { released: [process.execPath, join(release, 'out/cli/pincite.js')], this: PINCITE }

  /** `work` gives milliseconds. Works that name the same library share it. */
  async function compare(what, library, work, more) {
    const times = {}
    for (const [name, program] of Object.entries(builds)) {
      const peak = await peakMemoryMb(async () => {
        times[name] = await work(program, environment(scratch, `${library}-${name}`, more))
      })
      report(`${what}: ${name} build, at most ${Math.round(peak)} MB`, times[name] / 1000, 's')
    }
    report('  Faster by', times.released / times.this, '×')
  }
  const adding = (path) => async (program, env) => (await succeed([...program, 'add', path], env)).ms

  await compare('Fully indexed', 'whole', adding(folder))
  await compare('Source lines, mean', 'whole', (program, env) => meanWait(program, env, sampleOf(questions, QUESTIONS)))
  await compare('Every fifth file in WASM', 'wasm', adding(everyFifthFileOf(folder, scratch)), WITHOUT_NATIVE)
  if (!contracts) return
  await compare('A review table', 'table', async (program, env) => {
    await adding(join(contracts, 'docs'))(program, env)
    return (await succeed([...program, 'table', ...questionsOn(contracts)], env)).ms
  })
}
