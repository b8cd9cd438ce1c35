// Kills the real command at seeded moments. `npm run test:faults` does it 1,000 times, and FAULT_SEED picks other moments.
import { cpSync, existsSync, globSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { runProgram } from '../support/command'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { randomFrom, writerFrom } from '../support/prose'
import { provisioned } from '../support/provision/cache.mjs'
import { scriptedHub } from '../support/scripted-hub'
import { CAPABLE } from '../support/scripted-ollama'
import { CLI, ROOT } from '../support/workspace'
import { expectSound, inspect } from './inspect'

const KILLS = Number(process.env.FAULT_KILLS ?? 10)
const SEED = Number(process.env.FAULT_SEED ?? 1)
const PINCITE = [process.execPath, CLI, '--json']
const LOADER = pathToFileURL(join(ROOT, 'test/support/typescript.mjs')).href
const WITH_LOADER = [process.execPath, '--import', LOADER]
const OLD_LIBRARY = join(ROOT, 'test/fixtures/libraries/format-1')
const { models } = provisioned()
const MIGRATE = [...WITH_LOADER, join(import.meta.dirname, 'next-format.mjs')]

const markerOf = (name) => `zq${name.match(/\d+/)[0]}7301`
const names = (from, count) => Array.from({ length: count }, (_, i) => `d${from + i}.md`)
const [HELD, NEW] = [names(100, 8), names(200, 8)]
const contentOf = (name) =>
  `${writerFrom(Number(name.match(/\d+/)))
    .paragraphs(40)
    .join('\n\n')}\n\nThe last word is ${markerOf(name)}.`
const listed = async ({ call }) => (await call('library.list')).map(({ doc }) => doc)
const backupsIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name))

/** A document answers, to its last line, if it is listed, and otherwise not at all. */
async function expectWholeOrAbsent(core) {
  const present = await listed(core)
  for (const name of [...HELD, ...NEW]) {
    const hits = await core.search(markerOf(name))
    expect(
      hits.some(({ quote }) => quote.includes(markerOf(name))),
      name,
    ).toBe(present.includes(name))
  }
  return present
}

/** Each starts from the same library. `check` is given what the command had printed when it died. */
const WORK = {
  import: {
    args: ({ paths }) => ['add', '--keywords-only', ...paths(NEW)],
    async check(core, printed) {
      const present = await expectWholeOrAbsent(core)
      expect(present).toEqual(expect.arrayContaining([...HELD, ...printed.map(({ doc }) => doc)]))
      const read = new Set()
      const onEvent = ({ type, path }) => type === 'reading' && read.add(path)
      await core.call('library.add', { paths: core.paths(NEW) }, { onEvent })
      expect([...read].sort()).toEqual(core.paths(NEW.filter((name) => !present.includes(name))))
      expect(await listed(core)).toEqual([...HELD, ...NEW])
    },
  },
  embedding: {
    args: ({ paths }) => ['add', ...paths(HELD)],
    async check({ call, home, ollama }) {
      const [pending] = inspect(home, (all) => all('SELECT count(*) - (SELECT count(*) FROM vectors) FROM passages'))
      ollama.requests.length = 0
      await call('library.index')
      expect(ollama.requests.flatMap(({ body }) => body.input ?? [])).toHaveLength(pending)
      expect((await call('status')).library.pendingVectors).toBe(0)
    },
  },
  answering: {
    args: () => ['ask', '--chat', 'c', `What is the last word, ${markerOf(HELD[0])}?`],
    async check({ call, ask }, printed) {
      const { turns } = await call('chats.get', { id: 'c' })
      expect(turns.flatMap(({ answer }) => answer?.answer ?? []).slice(1, 1 + printed.length)).toEqual(
        printed.map(({ answer }) => answer),
      )
      expect(turns[0].answer.citations).toHaveLength(1)
      expect((await ask(`What is the last word, ${markerOf(HELD[1])}?`, { chat: 'c' })).status).toBe('answered')
    },
  },
  deletion: {
    args: () => ['remove', '--purge', ...HELD.slice(2)],
    async check(core, printed) {
      const present = await expectWholeOrAbsent(core)
      expect(present).toEqual(expect.arrayContaining(HELD.slice(0, 2)))
      expect(printed.filter(({ doc }) => present.includes(doc))).toEqual([])
      await core.reopen()
      for (const name of HELD)
        expect(filesHolding(core.home, markerOf(name)).length > 0, name).toBe(present.includes(name))
    },
  },
  backup: {
    args: ({ folder }) => ['backup', join(folder, 'made')],
    async check(core, printed) {
      const made = backupsIn(join(core.folder, 'made'))
      expect(made).toEqual(expect.arrayContaining(printed.map(({ path }) => path)))
      for (const backup of made) expectSound(backup)
      await core.call('data.backup', { path: join(core.folder, 'made') })
      expect(readdirSync(join(core.folder, 'made'))).toHaveLength(made.length + 1)
      expect(await listed(core)).toEqual(HELD)
    },
  },
  restoring: {
    args: ({ earlier }) => ['restore', earlier],
    check: async (core) => expect([HELD, NEW.slice(0, 3)]).toContainEqual(await expectWholeOrAbsent(core)),
  },
  'writing notes and cells': {
    program: [...WITH_LOADER, join(import.meta.dirname, 'keep-working.mjs')],
    args: () => [HELD[0]],
    async check({ call }, printed) {
      const notes = await call('notes.list')
      expect([printed.length, printed.length + 1]).toContain(notes.length)
      for (const { text, highlight, docIds } of notes)
        expect([text, docIds]).toEqual([`Note ${highlight.lines[0]}`, [highlight.docId]])
      const [table] = await call('tables.list')
      const cell = table && (await call('tables.cell', { id: table.id, doc: HELD[0], column: 0 }))
      const round = Number(cell?.value?.text ?? 0)
      expect([printed.length, printed.length + 1]).toContain(round)
      if (round > 0) expect([cell.sources[0].lines[0], cell.isReviewed]).toEqual([round, true])
    },
  },
  downloading: {
    args: () => ['models', 'download'],
    async check(core) {
      const folder = join(core.home, 'models')
      const whole = existsSync(folder) ? globSync('**/*.{onnx,json}', { cwd: folder }) : []
      for (const path of whole.filter((one) => !one.endsWith('pincite-model.json')))
        expect(readFileSync(join(folder, path)).equals(readFileSync(join(models, path))), path).toBe(true)
      await core.call('models.download')
      expect((await core.call('status')).models.rerank).not.toBeNull()
    },
  },
  'refreshing an old library': {
    from: join(OLD_LIBRARY, 'home'),
    args: ({ file }) => ['add', file('new.txt', 'Bees make honey.')],
    async check({ call }) {
      const { documents, chats } = JSON.parse(readFileSync(join(OLD_LIBRARY, 'contents.json'), 'utf8'))
      expect((await listed({ call })).filter((name) => name !== 'new.txt')).toEqual(documents.map(({ doc }) => doc))
      await call('library.index')
      expect((await call('status')).library).toMatchObject({ stale: 0, pendingVectors: 0 })
      for (const citation of chats[0].turns.flatMap(({ answer }) => answer.citations))
        expect(await call('library.locate', citation)).toEqual(citation.lines)
    },
  },
  migration: {
    program: MIGRATE,
    args: () => [],
    async check({ home, env }) {
      const stateOf = (folder) =>
        inspect(folder, (all) => [
          ...all('PRAGMA user_version'),
          ...all("SELECT name FROM pragma_table_info('lines') WHERE name = 'migrated'"),
        ])
      const [before] = stateOf(join(home, '..', 'template'))
      expect([[before], [before + 1, 'migrated']]).toContainEqual(stateOf(home))
      expect((await runProgram(MIGRATE, env)).status).toBe(0)
      expect(stateOf(home)).toEqual([before + 1, 'migrated'])
      const backups = backupsIn(join(home, 'backups'))
      expect(backups.length).toBeGreaterThan(0)
      for (const backup of backups) {
        expectSound(backup)
        expect([stateOf(backup), inspect(backup, (all) => all('SELECT name FROM documents ORDER BY name'))]).toEqual([
          [before],
          HELD,
        ])
      }
    },
  },
}

async function prepared() {
  const embed = (text) => Array.from({ length: 16 }, randomFrom(text.length)).map((value) => value - 0.5)
  const served = [CAPABLE, { name: 'embedder', capabilities: ['embedding'] }]
  const reply = (prompt) => prompt.match(/The last word is \w+\./)?.[0] ?? ''
  const hub = await scriptedHub((path) => {
    const file = join(models, path.replace(/\/resolve\/[^/]+/, ''))
    return existsSync(file) ? readFileSync(file) : null
  })
  onTestFinished(hub.close)
  const core = await startCore({
    ollama: { models: served, embed, reply },
    env: { PINCITE_EMBED_MODEL: 'embedder', HF_ENDPOINT: hub.url },
  })
  const files = Object.fromEntries([...HELD, ...NEW].map((name) => [name, core.file(name, contentOf(name))]))
  const paths = (wanted) => wanted.map((name) => files[name])
  await core.add(...paths(NEW.slice(0, 3)))
  const { path: earlier } = await core.call('data.backup', { path: core.folder })
  await core.call('data.erase')
  await core.add(...paths(HELD))
  await core.ask(`What is the last word, ${markerOf(HELD[0])}?`, { chat: 'c' })
  await core.reopen()
  cpSync(core.home, join(core.folder, 'template'), { recursive: true })
  async function reset(from = join(core.folder, 'template')) {
    await core.reopen()
    for (const folder of [core.home, join(core.folder, 'made')]) rmSync(folder, { recursive: true, force: true })
    cpSync(from, core.home, { recursive: true })
  }
  return { ...core, paths, earlier, reset }
}

const kinds = Object.keys(WORK).filter((kind) => kind !== 'downloading' || models)

test.each(kinds)(
  'killed during %s, the library is sound and the work resumes',
  async (kind) => {
    const core = await prepared()
    const { program = PINCITE, from: template, args, check } = WORK[kind]
    const random = randomFrom(SEED + 1000 * kinds.indexOf(kind))
    const command = [...program, ...args(core)]
    const startMs = (await runProgram([...program, '--version'], core.env)).ms
    let killAfterMs
    let wholeMs
    // The first run is left to finish, to learn how long the work takes. A kill that comes too late does not count.
    for (let kills = 0; kills < Math.ceil(KILLS / kinds.length); ) {
      await core.reset(template)
      const run = await runProgram(command, core.env, { killAfterMs })
      if (run.wasKilled) kills++
      else {
        expect(run.status, run.stdout + run.stderr).toBe(0)
        wholeMs = run.ms
      }
      expectSound(core.home)
      await check(core, run.json())
      expectSound(core.home)
      const from = Math.min(startMs, 0.8 * wholeMs)
      killAfterMs = from + random() * (wholeMs - from)
    }
  },
  120_000 + 5000 * KILLS,
)
