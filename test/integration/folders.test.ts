import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { inspect } from '../faults/inspect'
import { filesHolding } from '../support/files'
import { holdingsOf, watching } from '../support/watching'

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

test('a removed document stays out, whatever its date or name, until its text changes or it is added by hand', async () => {
  const { root, age, save, sync, call, add } = await watching({ 'a.txt': 'One.', 'b.txt': 'Two.' })
  for (const doc of ['a.txt', 'b.txt']) await call('library.remove', { doc })
  age(join(root, 'a.txt'))
  renameSync(join(root, 'b.txt'), join(root, 'c.txt'))
  expect(await sync()).toEqual([])
  save('a.txt', 'Three.')
  await add(join(root, 'c.txt'))
  age(join(root, 'c.txt'))
  expect(await sync()).toEqual(['a.txt', 'c.txt'])
})

test('one that was removed under library format 1 stays out too', async () => {
  const { root, age, sync, call, home } = await watching({ 'a.txt': 'One.', 'b.txt': 'Two.' })
  await call('library.remove', { doc: 'a.txt' })
  inspect(home, (_all, db) => {
    db.function('first_two', (text) => text.split(':').slice(0, 2).join(':'))
    db.exec(`DELETE FROM dismissed; UPDATE folders SET identity = first_two(identity);
      UPDATE watched_files SET stamp = first_two(stamp), device = first_two(device)`)
  })
  expect(await sync()).toEqual(['b.txt'])
  age(join(root, 'a.txt'))
  expect(await sync()).toEqual(['b.txt'])
})

describe('another drive in the same place', () => {
  const FIRST = { 'readme.txt': 'Start here.', 'lease.txt': 'The rent is 100.', 'notes.txt': 'Bees make honey.' }

  test('changes nothing, though it shares names and a file, and the first is taken up again', async () => {
    const core = await watching(FIRST)
    const { root, save, sync, call } = core
    const before = await holdingsOf(core)
    renameSync(root, `${root}.first`)
    save('readme.txt', 'Start here.')
    save('lease.txt', 'The rent is 999.')
    await sync()
    expect([await holdingsOf(core), (await call('folders.list'))[0].available]).toEqual([before, false])
    rmSync(root, { recursive: true })
    renameSync(`${root}.first`, root)
    rmSync(join(root, 'notes.txt'))
    expect(await sync()).toEqual(['lease.txt', 'readme.txt'])
  })

  test('is not taken for the first by its inode, and is read beside it once the user says so', async () => {
    const { root, save, sync, call } = await watching(FIRST)
    rmSync(root, { recursive: true })
    save('other.txt', 'Owls hunt.')
    expect(await sync()).toEqual(['lease.txt', 'notes.txt', 'readme.txt'])
    await call('folders.resume', { path: root })
    expect(await sync()).toEqual(['lease.txt', 'notes.txt', 'other.txt', 'readme.txt'])
  })

  test('is the same folder if it is a copy of it', async () => {
    const { root, age, sync } = await watching(FIRST)
    renameSync(root, `${root}.first`)
    cpSync(`${root}.first`, root, { recursive: true })
    rmSync(join(root, 'notes.txt'))
    for (const name of readdirSync(root)) age(join(root, name))
    expect(await sync()).toEqual(['lease.txt', 'readme.txt'])
  })
})

describe('the name, collection and chat that the user gave a file', () => {
  const LEASE = 'The tenant pays the rent monthly. The deposit is held in trust. The rent is'
  async function named() {
    const core = await watching({ 'a.txt': `${LEASE} 100.`, 'z.txt': 'Owls hunt.' })
    const [{ docId }] = await core.call('library.list')
    await core.call('library.rename', { doc: docId, name: 'Lease' })
    await core.call('collections.set', { name: 'Case', docIds: [docId], member: true })
    await core.ask('Hello', { chat: 'c', docs: [docId] })
    return { ...core, at: (name) => join(core.root, name), outside: join(core.folder, 'a.txt') }
  }

  test.each([
    ['edited', ({ save }) => save('a.txt', `${LEASE} 200.`)],
    [
      'saved anew in another folder',
      ({ save, at }) => {
        save('sub/a.txt', `${LEASE} 200.`)
        rmSync(at('a.txt'))
      },
    ],
    [
      'moved to another watched folder and edited',
      async ({ at, age, folder, call }) => {
        const path = join(folder, 'second', 'b.txt')
        mkdirSync(dirname(path))
        await call('folders.add', { path: dirname(path) })
        renameSync(at('a.txt'), path)
        writeFileSync(path, `${LEASE} 200.`)
        age(path)
      },
    ],
    [
      'gone for a sync while it is saved',
      async ({ save, at, sync }) => {
        rmSync(at('a.txt'))
        expect(await sync()).toEqual(['z.txt'])
        save('a.txt', `${LEASE} 200.`)
      },
    ],
    [
      'copied aside and then edited',
      ({ save }) => {
        save('a_old.txt', `${LEASE} 100.`)
        save('a.txt', `${LEASE} 200.`)
      },
    ],
    [
      'saved by an editor that keeps a backup',
      ({ save, at }) => {
        renameSync(at('a.txt'), at('a.txt~'))
        save('a.txt', `${LEASE} 200.`)
      },
    ],
  ])('go on with it when it is %s', async (_how, change) => {
    const core = await named()
    await change(core)
    await core.sync()
    expect((await holdingsOf(core)).filter(([name]) => name === 'Lease')).toEqual([['Lease', `${LEASE} 200.`, 'Case']])
    expect((await core.ask('How much is the rent?', { chat: 'c' })).coverage.read).toMatchObject([{ doc: 'Lease' }])
  })

  test.each([
    ['a like text under another name', 'b.txt', `${LEASE} 300.`],
    ['another text under the same name', 'sub/a.txt', 'Minutes of the annual meeting.'],
  ])('do not pass to %s', async (_what, name, text) => {
    const core = await named()
    core.save(name, text)
    rmSync(core.at('a.txt'))
    await core.sync()
    expect((await holdingsOf(core))[0]).toEqual([name.split('/').at(-1), text])
    expect((await core.ask('How much is the rent?', { chat: 'c' })).status).toBe('no_documents')
  })
})

test('a file that is always being written holds up no deletion', async () => {
  const { root, file, sync } = await watching({ 'a.txt': 'One.', 'log.txt': 'Line.' })
  rmSync(join(root, 'a.txt'))
  const writing = setInterval(() => file('log.txt', `Line ${Date.now()}.`), 20)
  file('log.txt', 'Line 2.')
  expect(await sync().finally(() => clearInterval(writing))).toEqual(['log.txt'])
})

describe('the copy of a cited file that has been deleted', () => {
  async function citedThenDeleted() {
    const core = await watching({ 'secret.txt': 'The codeword is zanzibar.', 'z.txt': 'Owls hunt.' })
    await core.ask('What is the codeword?', { chat: 'c' })
    core.save('secret.txt', 'The codeword is still zanzibar.')
    await core.sync()
    await core.ask('What is the codeword?', { chat: 'c' })
    rmSync(join(core.root, 'secret.txt'))
    await core.sync()
    expect(await core.call('library.kept')).toMatchObject([{ doc: 'secret.txt' }, { doc: 'secret.txt' }])
    return core
  }

  test.each(['name', 'path', 'name, after a plain removal'])('is purged by its %s, in every version', async (by) => {
    const { call, home, root } = await citedThenDeleted()
    const doc = by === 'path' ? join(root, 'secret.txt') : 'secret.txt'
    if (by.endsWith('removal')) await call('library.remove', { doc })
    await call('library.remove', { doc, purge: true })
    expect([...filesHolding(home, 'zanzibar'), ...filesHolding(home, 'secret.txt')]).toEqual([])
  })

  test('goes with the last chat that cites it', async () => {
    const { call, home } = await citedThenDeleted()
    await call('chats.remove', { id: 'c' })
    expect(readdirSync(join(home, 'files'))).toHaveLength(1)
  })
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
