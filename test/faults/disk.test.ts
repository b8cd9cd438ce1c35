import { spawnSync } from 'node:child_process'
import { closeSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { pincite, runProgram } from '../support/command'
import { startCore } from '../support/core'
import { writerFrom } from '../support/prose'
import { CLI, LOCKED_PDF, SAMPLE_PDF } from '../support/workspace'
import { expectSound, inspect } from './inspect'

const OWN_MOUNTS = ['unshare', '--map-root-user', '--mount']
const canMount = spawnSync(OWN_MOUNTS[0], [...OWN_MOUNTS.slice(1), 'true']).status === 0

describe.skipIf(!canMount)('on a disk of its own', () => {
  /** Runs a shell script in which the library is on a disk of 4 MB and holds one document. */
  async function onSmallDisk(script) {
    const { env, file } = await startCore()
    const files = {
      SMALL: file('small.txt', 'The boiler is new.'),
      LARGE: file('large.txt', writerFrom(1).paragraphs(1500).join('\n\n')),
    }
    const setUp = `pincite() { "${process.execPath}" "${CLI}" --json "$@"; }
      mkdir "$PINCITE_HOME" && mount -t tmpfs -o size=4m tmpfs "$PINCITE_HOME" && pincite add "$SMALL" >/dev/null`
    return (await runProgram([...OWN_MOUNTS, 'sh', '-c', `${setUp}\n${script}`], { ...env, ...files })).json()
  }
  const found = { hits: [{ quote: 'The boiler is new.' }] }
  const failure = (cause) => ({ error: { code: 'library_unusable', message: expect.stringContaining(cause) } })

  test('a disk that fills is named, and the library goes on without the file', async () => {
    expect(await onSmallDisk('pincite add "$LARGE"; pincite list; pincite search boiler')).toMatchObject([
      failure('the disk is full'),
      { doc: 'small.txt' },
      found,
    ])
  })

  test('a disk with no byte left is named, and all is there once room is made', async () => {
    const script = `cat /dev/zero >"$PINCITE_HOME/junk"; pincite add "$LARGE"; rm "$PINCITE_HOME/junk"; pincite search boiler`
    expect(await onSmallDisk(script)).toMatchObject([failure('the disk is full'), found])
  })

  test('a read-only folder is named', async () => {
    expect(await onSmallDisk('mount -o remount,bind,ro "$PINCITE_HOME"; pincite add "$LARGE"')).toMatchObject([
      failure('read-only'),
    ])
  })
})

test.each([
  ['missing', (path) => rmSync(path)],
  ['damaged', (path) => writeFileSync(path, 'The boiler is old.')],
])('a stored copy that is %s is named, search goes on, and adding the file mends it', async (fault, harm) => {
  const { addFiles, call, home, search } = await startCore()
  const [{ docId }] = await addFiles({ 'a.txt': 'The boiler is new.' })
  harm(join(home, 'files', docId))
  await expect(call('library.reread', { doc: docId })).rejects.toThrow(`copy of this file is ${fault}`)
  expect(await search('boiler')).toMatchObject([{ quote: 'The boiler is new.' }])
  await addFiles({ 'a.txt': 'The boiler is new.' })
  expect((await call('library.view', { docId })).plainText).toBe('The boiler is new.')
})

describe('a damaged database', () => {
  async function filled() {
    const core = await startCore()
    await core.call('library.add', {
      paths: [SAMPLE_PDF, core.file('rent.csv', 'Flat,Rent\nA,900\n')],
      collection: 'case',
    })
    await core.ask('Which law governs the agreement?', { chat: 'c' })
    await core.reopen()
    return { ...core, database: join(core.home, 'library.db') }
  }

  function overwriteTable(home, table) {
    const [[page], [size]] = inspect(home, (all) => [
      all(`SELECT rootpage FROM sqlite_schema WHERE name = '${table}'`),
      all('PRAGMA page_size'),
    ])
    const file = openSync(join(home, 'library.db'), 'r+')
    writeSync(file, Buffer.alloc(size, 0xff), 0, size, (page - 1) * size)
    closeSync(file)
  }

  test.each([
    ['overwritten', (bytes) => bytes.fill('x')],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['emptied', () => Buffer.alloc(0)],
  ])('%s, is left as it is, and a repair brings back every document under its name', async (_how, harm) => {
    const { call, search, database, home } = await filled()
    const damaged = harm(readFileSync(database))
    writeFileSync(database, damaged)
    await expect(search('rent')).rejects.toMatchObject({ code: 'library_damaged' })
    expect(readFileSync(database).equals(damaged)).toBe(true)
    const { keptAt, ...outcome } = await call('data.repair')
    expect(outcome).toEqual({ restored: 2, failures: [] })
    expect(readFileSync(join(keptAt, 'library.db')).equals(damaged)).toBe(true)
    expect(await search('rent', { docs: ['rent.csv'] })).toMatchObject([
      { quote: expect.stringContaining('Flat: A | Rent: 900') },
    ])
    expectSound(home)
  })

  test('with one table lost, chats and collections are saved too', async () => {
    const { call, search, home } = await filled()
    overwriteTable(home, 'lines')
    await expect(search('rent')).rejects.toMatchObject({ code: 'library_damaged' })
    await call('data.repair')
    expect((await call('library.list')).map(({ collections }) => collections)).toEqual([['case'], ['case']])
    const [citation] = (await call('chats.get', { id: 'c' })).turns[0].answer.citations
    expect([citation.removed, await call('library.locate', citation)]).toEqual([undefined, citation.lines])
    expectSound(home)
  })

  test('is not repaired under another process, and a locked PDF waits for its password', async () => {
    const { call, env, home, reopen } = await startCore()
    await call('library.add', { paths: [LOCKED_PDF], password: 'espresso' })
    await reopen()
    overwriteTable(home, 'lines')
    await call('library.list')
    expect((await pincite(['repair'], env)).stderr).toContain('Another Pincite has this library open')
    expect((await call('data.repair')).failures).toMatchObject([{ path: 'locked.pdf', error: { code: 'file_locked' } }])
    expect(await call('data.repair', { password: 'espresso' })).toEqual({ keptAt: null, restored: 1, failures: [] })
    expect(readdirSync(join(home, 'backups'))).toHaveLength(1)
  })
})
