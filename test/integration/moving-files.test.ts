import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { expectSound } from '../faults/inspect'
import { startCore } from '../support/core'
import { randomFrom } from '../support/prose'
import { holdingsOf, watching } from '../support/watching'

describe.each(['library.add', 'folders.sync'])('under %s', (method) => {
  async function start(files) {
    const core = await watching(files)
    if (method === 'library.add') await core.call('folders.remove', { path: core.root })
    const move = (from, to) => renameSync(join(core.root, from), join(core.root, to))
    const update = () => core.call(method, { paths: [core.root] }).then(() => holdingsOf(core))
    return { ...core, move, update }
  }

  test('a file that is renamed to make way for a new one keeps its text', async () => {
    const { move, save, update } = await start({ 'contract.txt': 'Old terms.' })
    move('contract.txt', 'contract_old.txt')
    save('contract.txt', 'New terms.')
    expect(await update()).toEqual([
      ['contract.txt', 'New terms.'],
      ['contract_old.txt', 'Old terms.'],
    ])
  })

  test.each(['renamed', 'written over'])('six files that are %s one place up are all kept', async (how) => {
    const numbers = [6, 5, 4, 3, 2, 1]
    const { move, save, update } = await start(Object.fromEntries(numbers.map((n) => [`${n}.txt`, `Text ${n}.`])))
    for (const n of numbers) how === 'renamed' ? move(`${n}.txt`, `${n + 1}.txt`) : save(`${n + 1}.txt`, `Text ${n}.`)
    save('1.txt', 'Text 0.')
    expect(await update()).toEqual([0, 1, 2, 3, 4, 5, 6].map((n) => [`${n + 1}.txt`, `Text ${n}.`]))
  })
})

test('a file that is a copy of one which the same import replaces is read all the same', async () => {
  const core = await startCore()
  await core.addFiles({ 'a.txt': 'Old terms.' })
  const paths = [core.file('a.txt', 'New terms.'), core.file('b.txt', 'Old terms.'), core.file('c.txt', 'Old terms.')]
  expect((await core.add(...paths)).map(({ error }) => error)).toEqual([undefined, undefined, undefined])
  expect((await holdingsOf(core)).map(([, text]) => text)).toEqual(['New terms.', 'Old terms.'])
})

const ROUNDS = 12
const MOST_CHANGES = 6
const SEEDS = Array.from({ length: Number(process.env.FAULT_KILLS ?? 4) }, (_, i) => i + 1)

/** The disk, and beside it what each of its files should be in the library. */
function modelOf({ root, folder, age }, random) {
  const files = []
  let counter = 0
  const pick = (from) => from[Math.floor(random() * from.length)]
  const freshPath = () => join(root, pick(['', 'sub']), `f${++counter}.txt`)
  const here = () => files.filter(({ isAway }) => !isAway)
  // Once it has been both written anew and moved between two syncs, nothing tells a file from a stranger.
  const movable = () => here().filter(({ isRewritten }) => !isRewritten)
  function write(file, path = file.path) {
    // The texts are of one size, so that a size tells nothing.
    file.text = `Text number ${String(++counter).padStart(5, '0')}.`
    file.isRemoved = false
    writeFileSync(path, file.text)
    age(path)
  }
  function create(path = freshPath()) {
    files.push({ path, name: null, collections: [] })
    write(files.at(-1))
  }
  function move(file, path) {
    renameSync(file.path, path)
    Object.assign(file, { path, hasMoved: true })
  }
  const on = (candidates, change) => () => {
    const file = pick(candidates())
    if (file) change(file)
  }
  const changes = {
    create,
    edit: on(here, write),
    touch: on(here, ({ path }) => age(path)),
    saveAsNewFile: on(
      () => here().filter(({ hasMoved }) => !hasMoved),
      (file) => {
        write(file, join(folder, 'saving'))
        renameSync(join(folder, 'saving'), file.path)
        file.isRewritten = true
      },
    ),
    move: on(movable, (file) => move(file, freshPath())),
    makeWay: on(movable, (file) => {
      const { path } = file
      move(file, freshPath())
      create(path)
      files.at(-1).hasMoved = true
    }),
    swap: on(movable, (one) => {
      const other = pick(movable().filter((file) => file !== one))
      const paths = [one.path, other?.path]
      if (!other) return
      move(one, join(folder, 'swapping'))
      move(other, paths[0])
      move(one, paths[1])
    }),
    // A new file at the path of one that has left the folder is its next version, which the other tests cover.
    delete: on(
      () => here().filter(({ hasMoved }) => !hasMoved),
      (file) => {
        rmSync(file.path)
        files.splice(files.indexOf(file), 1)
      },
    ),
    leave: on(
      () => movable().filter(({ hasMoved }) => !hasMoved),
      (file) => {
        move(file, join(folder, `away${++counter}`))
        file.isAway = true
      },
    ),
    comeBack: on(
      () => files.filter(({ isAway }) => isAway),
      (file) => {
        move(file, freshPath())
        file.isAway = false
      },
    ),
  }
  return { files, pick, changes, expected: () => here().filter(({ isRemoved }) => !isRemoved) }
}

test.each(SEEDS)(
  'after random changes, library and disk agree and what the user gave survives (seed %i)',
  async (seed) => {
    const core = await watching({ '.keep': '' })
    mkdirSync(join(core.root, 'sub'))
    const random = randomFrom(seed)
    const { files, pick, changes, expected } = modelOf(core, random)
    const byPath = (a, b) => a.path.localeCompare(b.path)
    const history = []
    for (let n = 0; n < 5; n++) changes.create()
    for (let round = 0; round < ROUNDS; round++) {
      for (let left = Math.ceil(random() * MOST_CHANGES); left > 0; left--) {
        history.push(pick(Object.keys(changes)))
        changes[history.at(-1)]()
      }
      await core.sync()
      history.push('SYNC')
      for (const file of files) Object.assign(file, { hasMoved: false, isRewritten: false })

      const [listed, held] = [await core.call('library.list'), await holdingsOf(core)]
      expect(listed.map(({ path }, i) => ({ path, held: held[i] })).sort(byPath), history.join(' ')).toEqual(
        expected()
          .map(({ path, name, text, collections }) => ({ path, held: [name ?? basename(path), text, ...collections] }))
          .sort(byPath),
      )

      for (const file of expected()) {
        const [doc, chance] = [listed.find(({ path }) => path === file.path).docId, random()]
        if (chance < 0.25) {
          file.name = `Name ${round} ${basename(file.path)}`
          await core.call('library.rename', { doc, name: file.name })
        } else if (chance < 0.5) {
          file.collections = [...new Set([...file.collections, pick(['A', 'B', 'C'])])].sort()
          for (const name of file.collections) await core.call('collections.set', { name, docIds: [doc], member: true })
        } else if (chance < 0.6) await core.ask('What is the text number?', { chat: 'c', docs: [doc] })
        else if (chance < 0.64) {
          Object.assign(file, { isRemoved: true, name: null, collections: [] })
          await core.call('library.remove', { doc })
        }
      }
    }
    expectSound(core.home)
  },
)
