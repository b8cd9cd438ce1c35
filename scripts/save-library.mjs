// Saves a small library in today's format, for every later version to be tested on. Run it once for each release
// that has a new format, after `npm run build`: npx node --import ./test/support/typescript.mjs scripts/save-library.mjs
import { cpSync, existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { methods } from '../src-main/contract/methods.ts'
import { inEnglish } from '../src-main/contract/words.ts'
import { configFrom } from '../src-main/core/base/config.ts'
import { createCore } from '../src-main/core/core.ts'
import { MIGRATIONS } from '../src-main/core/store/schema.ts'
import { contentsOf, EMBEDDER, LETTER_COUNTING } from '../test/support/saved-library.ts'
import { pictureOf } from '../test/support/scan.ts'
import { typeset } from '../test/support/typeset.ts'
import { createWorkspace, ROOT } from '../test/support/workspace.ts'

const target = join(ROOT, 'test', 'fixtures', 'libraries', `format-${MIGRATIONS.length}`)
if (existsSync(target)) throw new Error(`${target} exists. A released format's library is never written again.`)

const { env, file, folder, dispose } = await createWorkspace({
  ollama: LETTER_COUNTING,
  env: { PINCITE_EMBED_MODEL: '', PINCITE_CHAT_MODEL: 'none' },
})
const { call, close } = createCore({ ...configFrom(env), modelFolders: [] })

async function addVersion(text, year) {
  const path = file('watched/boiler.txt', text)
  utimesSync(path, new Date(year, 0), new Date(year, 0))
  await call('folders.add', { path: dirname(path) })
  await call('folders.sync', {})
}

async function askAsAgent() {
  const stopper = new AbortController()
  const serving = Promise.withResolvers()
  const options = { signal: stopper.signal, onEvent: ({ url }) => url && serving.resolve(url) }
  const served = call('agent.serve', { port: 0, token: null, sessionDays: 3650, collections: ['Case'] }, options)
  await fetch(`${await serving.promise}/message:send`, {
    method: 'POST',
    headers: { 'a2a-version': '1.0', 'content-type': 'application/json' },
    body: JSON.stringify({ message: { messageId: '1', role: 'ROLE_USER', parts: [{ text: 'What is the rent?' }] } }),
  })
  stopper.abort()
  await served
}

await call('models.choose', { embed: EMBEDDER.name })
await call('library.addSamples', {})
const picture = file('sign.png', await pictureOf((await typeset(['Dogs stay on a lead.'])).bytes))
await call('library.add', { paths: [picture, file('rent.csv', 'Flat,Rent\nA,900\n')], collection: 'Case' })
await addVersion('The boiler was serviced in March.', 2025)
for (const text of ['When was the boiler serviced?', 'What interest do late payments bear?', '押金什么时候退还？'])
  await call('ask', { text, chat: 'saved' })
await addVersion('The boiler was replaced in June.', 2026)
await call('tables.fill', await call('tables.open', { questions: ['What is the rent?'], collection: 'Case' }))
const { id, columns } = await call('tables.open', {
  name: 'Rents',
  columns: [{ type: 'amount', question: 'What is the rent?' }],
  collection: 'Case',
})
await call('tables.fill', { id })
await call('tables.editCell', {
  id,
  doc: 'rent.csv',
  column: 0,
  value: '£950',
  source: { doc: 'rent.csv', text: '900' },
  isReviewed: true,
})
await call('templates.save', { name: 'Rents', columns })
await call('notes.highlight', { doc: 'supply-agreement.pdf', text: 'Late payments', colour: 'blue', note: 'High.' })
await call('notes.keep', { chat: 'saved' })
await call('references.set', { doc: 'supply-agreement.pdf', reference: { title: 'Supply Agreement', year: 2026 } })
await call('references.style', { style: 'legal' })
await askAsAgent()
await call('library.index', {})

// Only what the contract promises.
const contents = await contentsOf(async (method, request) =>
  inEnglish(methods[method].output.parse(await call(method, request))),
)
const { path } = await call('data.backup', { path: join(folder, 'backup') })
await close()
mkdirSync(target, { recursive: true })
cpSync(path, join(target, 'home'), { recursive: true })
writeFileSync(join(target, 'contents.json'), JSON.stringify(contents))
dispose()
