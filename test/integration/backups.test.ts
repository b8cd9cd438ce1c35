import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { expectSound, inspect } from '../faults/inspect'
import { pincite } from '../support/command'
import { startCore } from '../support/core'
import { SMALL } from '../support/scripted-ollama'
import { watching } from '../support/watching'

/** A library that holds b.txt, and a backup that holds a.txt. */
async function withBackup() {
  const core = await startCore()
  const [{ docId, path: original }] = await core.addFiles({ 'a.txt': 'The rent is 100.' })
  const safe = join(core.folder, 'safe')
  const { path } = await core.call('data.backup', { path: safe })
  await core.call('data.erase')
  await core.addFiles({ 'b.txt': 'Bees make honey.' })
  const names = async () => (await core.call('library.list')).map(({ doc }) => doc)
  const tamper = (statements) => inspect(path, (_all, db) => db.exec(`PRAGMA foreign_keys = OFF; ${statements}`))
  return { ...core, safe, backup: path, original, copy: join(path, 'files', docId), names, tamper }
}

test('a restore waits for another writer, whose work is kept with the replaced library', async () => {
  const { call, home, backup, names } = await withBackup()
  const writer = new Database(join(home, 'library.db'))
  writer.exec(`BEGIN IMMEDIATE; INSERT INTO chats VALUES ('late', 'Late', NULL, 0)`)
  let isOver = false
  const restoring = call('data.restore', { path: backup }).finally(() => {
    isOver = true
  })
  await new Promise((resolve) => setTimeout(resolve, 2000))
  expect(isOver).toBe(false)
  writer.exec('COMMIT').close()
  await restoring
  expect(await names()).toEqual(['a.txt'])
  const [kept] = readdirSync(join(home, 'backups'))
  expect(inspect(join(home, 'backups', kept), (all) => all('SELECT id FROM chats'))).toEqual(['late'])
  expectSound(home)
})

test('given the folder that was chosen in Back up, it takes the latest backup there, and says which', async () => {
  const { call, env, safe, names } = await withBackup()
  const { path } = await call('data.backup', { path: safe })
  await call('data.erase')
  expect(await pincite(['restore', safe], env)).toMatchObject({ status: 0, stderr: `Restored ${path}\n` })
  expect(await names()).toEqual(['b.txt'])
})

test.each([
  ['no files folder', ({ backup }) => rmSync(join(backup, 'files'), { recursive: true })],
  ['other bytes for a copy', ({ copy }) => writeFileSync(copy, 'The rent is 999.')],
  [
    'a link for a copy',
    ({ copy, original }) => {
      rmSync(copy)
      symlinkSync(original, copy)
    },
  ],
])(
  'a backup with %s is restored only if the user insists, and Repair then names or mends the gap',
  async (_how, harm) => {
    const core = await withBackup()
    const { call, backup, names, original, home } = core
    harm(core)
    await expect(call('data.restore', { path: backup })).rejects.toThrow(/lacks a sound copy of 1 document \(a\.txt\)/)
    expect(await names()).toEqual(['b.txt'])
    expect((await call('data.restore', { path: backup, partial: true })).missing).toEqual(['a.txt'])
    expect((await call('data.backup', { path: core.folder })).missing).toEqual(['a.txt'])

    writeFileSync(original, 'Changed.')
    expect((await call('data.repair')).failures).toMatchObject([{ path: 'a.txt', error: { code: 'file_missing' } }])
    writeFileSync(original, 'The rent is 100.')
    expect(await call('data.repair')).toEqual({ keptAt: null, restored: 1, failures: [] })
    expectSound(home)
  },
)

describe('a backup from a stranger', () => {
  test('deletes and reads nothing of the user’s', async () => {
    const { call, folder, backup, names, tamper, file } = await withBackup()
    const precious = file('precious/will.txt', 'All goes to the cat.')
    tamper(`INSERT INTO discarded VALUES ('../../files/precious');
      INSERT INTO queued_imports VALUES ('${precious}', NULL, NULL);
      INSERT INTO folders VALUES ('${join(folder, 'files')}', '', 1, 0);
      INSERT INTO watched_files SELECT '${precious}', path, '', '', '{"code":"file_locked","message":""}', NULL FROM folders`)
    await call('data.restore', { path: backup })
    await call('library.resume')
    await call('folders.sync')
    await expect(call('folders.retry', { path: precious })).rejects.toThrow('is not watched')
    expect([existsSync(precious), await names()]).toEqual([true, ['a.txt']])
    expect(await call('folders.list')).toMatchObject([{ paused: true }])
  })

  test.each([
    ['an id that is a path', `UPDATE documents SET id = '../../../../etc/x'`],
    [
      'a trigger',
      `CREATE TRIGGER t AFTER INSERT ON chats BEGIN INSERT INTO settings VALUES ('ollamaServer', 'x'); END`,
    ],
    [
      'a changed trigger',
      'DROP TRIGGER documents_deleted; CREATE TRIGGER documents_deleted AFTER DELETE ON documents BEGIN SELECT 1; END',
    ],
    ['a missing table', 'DROP TABLE turns'],
    ['broken JSON', `UPDATE documents SET warnings = '{'`],
    ['a vast passage number', 'UPDATE documents SET first_passage = 1e12'],
  ])('is refused for %s', async (_what, statements) => {
    const { call, backup, names, tamper } = await withBackup()
    tamper(statements)
    await expect(call('data.restore', { path: backup })).rejects.toThrow('no sound Pincite backup')
    expect(await names()).toEqual(['b.txt'])
  })

  test('cannot delete through a library that an earlier release restored from it', async () => {
    const { home, folder, reopen, names } = await withBackup()
    mkdirSync(join(folder, 'x'))
    inspect(home, (_all, db) => db.exec(`INSERT INTO discarded VALUES ('../../x')`))
    await reopen()
    expect([await names(), existsSync(join(folder, 'x'))]).toEqual([['b.txt'], true])
  })
})

test('a folder goes on being watched after a restore if it was here already, and otherwise once it is confirmed', async () => {
  const { call, folder, root, save, sync } = await watching({ 'a.txt': 'One.' })
  const { path } = await call('data.backup', { path: join(folder, 'safe') })
  save('b.txt', 'Two.')
  await call('data.restore', { path })
  expect(await sync()).toEqual(['a.txt', 'b.txt'])
  await call('data.erase')
  await call('data.restore', { path })
  expect(await sync()).toEqual(['a.txt'])
  await call('folders.resume', { path: root })
  expect(await sync()).toEqual(['a.txt', 'b.txt'])
})

test('erasing keeps the choice of models', async () => {
  const { call, addFiles, home } = await startCore({ ollama: { models: [SMALL] }, env: { PINCITE_EMBED_MODEL: '' } })
  await call('models.choose', { chat: SMALL.name, embed: 'none' })
  await addFiles({ 'a.txt': 'The rent is 100.' })
  await call('data.erase')
  expect(await call('status')).toMatchObject({ chatChoice: { value: SMALL.name }, embedChoice: { value: 'none' } })
  expect(readFileSync(join(home, 'library.db'), 'latin1')).not.toContain('a.txt')
})
