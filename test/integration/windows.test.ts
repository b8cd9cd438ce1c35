// What Windows does differently, as far as it can be acted out on any system.
import { lstatSync, realpathSync, rmSync } from 'node:fs'
import { basename, join, resolve, win32 } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { withWildcards } from '../../src-main/cli/wildcards'
import { isWithin, pathOnDisk } from '../../src-main/core/ingest/paths'
import { fileNameFor } from '../../src-main/desktop/file-name'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  const realpathSync = Object.assign(fs.realpathSync.bind(fs), { native: vi.fn(fs.realpathSync.native) })
  return { ...fs, rmSync: vi.fn(fs.rmSync), lstatSync: vi.fn(fs.lstatSync), realpathSync }
})

test.each([
  ['D:\\', 'D:\\Cases\\a.pdf', true],
  ['c:\\cases', 'C:\\Cases\\..a.pdf', true],
  ['C:\\Cases', 'C:\\Cases 2\\a.pdf', false],
  ['C:\\Cases', 'D:\\Cases\\a.pdf', false],
  ['\\\\nas\\share\\', '\\\\nas\\share\\a.pdf', true],
])('%s holds %s: %s', (folder, path, holds) => expect(isWithin(folder, path, win32)).toBe(holds))

test('a path takes the letter case that the disk has, but keeps its links and what is missing', () => {
  const at = (...names) => resolve('/', ...names)
  const real = { cases: at('Cases'), 'lease.pdf': at('Cases', 'Lease.PDF'), link: at('elsewhere', 'LINK') }
  const entryAt = (path) => real[basename(path).toLowerCase()] ?? expect.unreachable('no such file')
  lstatSync.mockImplementation((path) => ({ isSymbolicLink: () => entryAt(path) === real.link }))
  realpathSync.native.mockImplementation(entryAt)
  onTestFinished(() => void vi.resetAllMocks())
  expect(pathOnDisk(at('CASES', 'lease.pdf'))).toBe(at('Cases', 'Lease.PDF'))
  expect(pathOnDisk(at('cases', 'link', 'GONE.pdf'))).toBe(at('Cases', 'link', 'GONE.pdf'))
})

test('any title gives a name that can be saved', async () => {
  expect(['Con', 'nul.txt', 'Contract', ' ?'].map((title) => fileNameFor(title, 'md'))).toEqual([
    'Con_.md',
    'nul_.txt.md',
    'Contract.md',
    'Pincite.md',
  ])
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200, size: 'max' }), (title) => {
      const name = fileNameFor(title, 'docx')
      expect(name).toMatch(/^[^\s.\\/:*?"<>|][^\\/:*?"<>|\p{Cc}]*$/u)
      expect([name.isWellFormed(), Buffer.byteLength(name) <= 255]).toEqual([true, true])
    }),
  )
})

test('wildcards are expanded there, and only there', async () => {
  const { file, folder } = await startCore()
  const [a, b] = [file('a [1].PDF', 'x'), file('b.pdf', 'x'), file('c.txt', 'x')]
  const [all, none] = ['*.pdf', '*.doc'].map((pattern) => join(folder, 'files', pattern))
  expect(withWildcards([all, none, join(folder, 'files', '? [1].*')], 'win32')).toEqual([a, b, none, a])
  expect(withWildcards([all], 'linux')).toEqual([all])
})

test('a copy that another program holds open stops no import, and a purge says so and ends at the next start', async () => {
  const { addFiles, call, home, reopen } = await startCore()
  const [{ docId }] = await addFiles({ 'a.txt': 'The code word is zanzibar.' })
  const remove = rmSync.getMockImplementation()
  onTestFinished(() => rmSync.mockImplementation(remove))
  rmSync.mockImplementation((path, options) => {
    if (path === join(home, 'files', docId)) throw Object.assign(new Error('busy'), { code: 'EBUSY' })
    remove(path, options)
  })
  await expect(call('library.remove', { doc: docId, purge: true })).rejects.toThrow('holds the library’s copy open')
  expect(await addFiles({ 'b.txt': 'Bees make honey.' })).toMatchObject([{ status: 'added' }])
  rmSync.mockImplementation(remove)
  await reopen()
  expect(await call('library.list')).toMatchObject([{ doc: 'b.txt' }])
  expect(filesHolding(home, 'zanzibar')).toEqual([])
})
