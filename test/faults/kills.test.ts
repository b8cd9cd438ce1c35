// Kills the real command at seeded moments. `npm run test:faults` does it 200 times, and FAULT_SEED picks other moments.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { runProgram } from '../support/command'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { randomFrom, writerFrom } from '../support/prose'
import { CAPABLE } from '../support/scripted-ollama'
import { CLI, ROOT } from '../support/workspace'
import { expectSound, inspect } from './inspect'

const KILLS = Number(process.env.FAULT_KILLS ?? 7)
const SEED = Number(process.env.FAULT_SEED ?? 1)
const PINCITE = [process.execPath, CLI, '--json']
const LOADER = pathToFileURL(join(ROOT, 'test/support/typescript.mjs')).href
const MIGRATE = [process.execPath, '--import', LOADER, join(import.meta.dirname, 'next-format.mjs')]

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
  const models = [CAPABLE, { name: 'embedder', capabilities: ['embedding'] }]
  const reply = (prompt) => prompt.match(/The last word is \w+\./)?.[0] ?? ''
  const core = await startCore({ ollama: { models, embed, reply }, env: { PINCITE_EMBED_MODEL: 'embedder' } })
  const files = Object.fromEntries([...HELD, ...NEW].map((name) => [name, core.file(name, contentOf(name))]))
  const paths = (wanted) => wanted.map((name) => files[name])
  await core.add(...paths(NEW.slice(0, 3)))
  const { path: earlier } = await core.call('data.backup', { path: core.folder })
  await core.call('data.erase')
  await core.add(...paths(HELD))
  await core.ask(`What is the last word, ${markerOf(HELD[0])}?`, { chat: 'c' })
  await core.reopen()
  cpSync(core.home, join(core.folder, 'template'), { recursive: true })
  async function reset() {
    await core.reopen()
    for (const folder of [core.home, join(core.folder, 'made')]) rmSync(folder, { recursive: true, force: true })
    cpSync(join(core.folder, 'template'), core.home, { recursive: true })
  }
  return { ...core, paths, earlier, reset }
}

const kinds = Object.keys(WORK)

test.each(kinds)(
  'killed during %s, the library is sound and the work resumes',
  async (kind) => {
    const core = await prepared()
    const { program = PINCITE, args, check } = WORK[kind]
    const random = randomFrom(SEED + 1000 * kinds.indexOf(kind))
    const command = [...program, ...args(core)]
    const startMs = (await runProgram([...program, '--version'], core.env)).ms
    let killAfterMs
    let wholeMs
    // The first run is left to finish, to learn how long the work takes. A kill that comes too late does not count.
    for (let kills = 0; kills < Math.ceil(KILLS / kinds.length); ) {
      await core.reset()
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
