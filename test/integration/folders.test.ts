import { mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'

async function watching(files) {
  const core = await startCore()
  let clock = 1e9
  /** A file that was saved a while ago, so that no test waits for it to settle. */
  const save = (name, content) => {
    const path = core.file(name, content)
    utimesSync(path, ++clock, clock)
    return path
  }
  const root = join(core.folder, 'files')
  for (const [name, content] of Object.entries(files)) save(name, content)
  await core.call('folders.add', { path: root })
  const names = async () => (await core.call('library.list')).map(({ doc }) => doc)
  const sync = () => core.call('folders.sync').then(names)
  await sync()
  return { ...core, root, save, names, sync }
}

test('changes made while the app was closed are taken in, and old citations still open', async () => {
  const { root, save, sync, reopen, ask, call, search } = await watching({
    'rent.txt': 'The rent is 100.',
    'old.txt': 'Bees make honey.',
    'gone.txt': 'Owls hunt.',
  })
  const [citation] = (await ask('What is the rent?', { chat: 'c' })).citations
  const [{ docId: bees }] = await search('bees')
  await reopen()
  save('rent.txt', 'The rent is 200.')
  save('sub/rent.txt', 'The garage costs 30.')
  renameSync(join(root, 'old.txt'), join(root, 'new.txt'))
  rmSync(join(root, 'gone.txt'))

  expect(await sync()).toEqual(['new.txt', 'rent.txt', 'rent.txt'])
  expect(await search('bees')).toMatchObject([{ docId: bees, doc: 'new.txt' }])
  expect((await search('100 200 owls')).map(({ quote }) => quote)).toEqual(['The rent is 200.'])
  expect(await call('library.view', { docId: citation.docId })).toMatchObject({
    current: false,
    plainText: 'The rent is 100.',
  })
})

test('hidden files, lock files and link loops do no harm, and a half-written file is read once it is whole', async () => {
  const { root, save, sync, call } = await watching({
    'a.txt': 'One.',
    '.secret': 'Two.',
    '~$a.docx': 'Three.',
    'b.pdf': '%PDF-1.7 half',
  })
  symlinkSync(root, join(root, 'loop'), 'junction')
  expect(await sync()).toEqual(['a.txt'])
  expect((await call('folders.list'))[0].failures).toMatchObject([{ error: { code: 'file_corrupt' } }])
  save('b.pdf', 'Whole now.')
  expect(await sync()).toEqual(['a.txt', 'b.pdf'])
  expect((await call('folders.list'))[0].failures).toEqual([])
})

test('a folder that is unmounted keeps its documents, and one that is emptied does not', async () => {
  const { root, sync, call } = await watching({ 'a.txt': 'One.' })
  const away = join(dirname(root), 'away')
  renameSync(root, away)
  expect(await sync()).toEqual(['a.txt'])
  mkdirSync(root)
  expect(await sync()).toEqual(['a.txt'])
  expect(await call('folders.list')).toMatchObject([{ available: false }])

  rmSync(root, { recursive: true })
  renameSync(away, root)
  rmSync(join(root, 'a.txt'))
  expect(await sync()).toEqual([])
})

test('a removed document stays out until its file changes', async () => {
  const { save, sync, call } = await watching({ 'a.txt': 'One.' })
  await call('library.remove', { doc: 'a.txt' })
  expect(await sync()).toEqual([])
  save('a.txt', 'Two.')
  expect(await sync()).toEqual(['a.txt'])
})

test('while it follows, a file in a new subfolder comes in by itself', async () => {
  const { save, names, call } = await watching({ 'a.txt': 'One.' })
  const stopper = new AbortController()
  const following = call('folders.sync', { follow: true }, { signal: stopper.signal }).catch(() => 'stopped')
  for (const name of ['deep/b.txt', 'deep/c.txt']) {
    save(name, name)
    await expect.poll(names, { timeout: 20_000 }).toContain(name.slice(5))
  }
  stopper.abort()
  expect(await following).toBe('stopped')
})
