import { spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { logPath } from '../../src-main/core/base/log'
import { startCore } from '../support/core'
import { zip } from '../support/read'
import { textCell, workbookOf } from '../support/workbook'
import { CLI } from '../support/workspace'

// Small files that once took minutes or gigabytes. The reader's memory cap and the tests' limit on hangs hold them.

const HEADER = `<row r="1">${textCell('A1', 'Rent')}${textCell('B1', 'Due')}</row>`
const rowsOf = (count, cells) =>
  Array.from({ length: count }, (_, i) => `<row r="${i + 1}">${cells(i + 1)}</row>`).join('')
const nested = (open, close, depth) => `${open.repeat(depth)}Deep text.${close.repeat(depth)}`

test.each([
  [
    'link.xlsx',
    () => workbookOf(HEADER, '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>'),
    'Rent | Due',
  ],
  ['merge.xlsx', () => workbookOf(HEADER, '<mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'), 'Rent | Due'],
  [
    'far.xlsx',
    () => workbookOf(rowsOf(10_000, (r) => `${textCell(`A${r}`, `Item${r}`)}<c r="XFD${r}"/>`)),
    'Item10000',
  ],
  ['dots.txt', () => `Start${'.!?…'.repeat(250_000)}x. The end is here.`, 'The end is here.'],
  ['bold.html', () => `<html><p>${'<b>Word</b> here. '.repeat(60_000)}The end is here.`, 'The end is here.'],
  ['deep.html', () => `<html>${nested('<div><font>', '</font></div>', 5000)}`, 'Deep text.'],
  ['deep.xml', () => nested('<a>', '</a>', 10_000), 'Deep text.'],
  ['quotes.md', () => nested('>', '', 100_000), 'Deep text.'],
  ['lists.md', () => nested('- ', '', 100_000), 'Deep text.'],
  ['emphasis.md', () => nested('*a ', ' a*', 20_000), 'Deep text.'],
])('%s is read', async (name, content, wanted) => {
  const { add, file, call } = await startCore()
  const [{ docId, error }] = await add(file(name, await content()))
  expect(error).toBeUndefined()
  expect((await call('library.view', { docId })).lines.some(({ text }) => text.includes(wanted))).toBe(true)
})

test('markup past any real depth is refused by name', async () => {
  const { addFiles } = await startCore()
  const results = await addFiles({
    'a.html': `<html>${nested('<div>', '</div>', 200_000)}`,
    'a.xml': nested('<a>', '</a>', 200_000),
  })
  expect(results.map(({ error }) => error.message)).toEqual(
    Array(2).fill('Its content is nested too deeply to be read.'),
  )
})

test('a member of a ZIP that is over the limit for a file is named, unread, and the others are read', async () => {
  const { addFiles, search } = await startCore()
  const bytes = await zip({ 'huge.txt': 'Small, but for its entry.', 'note.txt': 'Bees make honey.' })
  bytes.writeUInt32LE(600 * 2 ** 20, bytes.indexOf('PK\x01\x02') + 24)
  const [{ warnings }] = await addFiles({ 'a.zip': bytes })
  expect(warnings).toEqual(['huge.txt was not read. The file is 600 MB. The limit is 500 MB.'])
  expect(await search('honey')).toHaveLength(1)
})

describe('a reader', () => {
  test('that outgrows its memory is ended, and the log says so without a word of the file', async () => {
    const { addFiles, home } = await startCore()
    const [greedy, plain] = await addFiles({
      'secret.zip': await zip({ 'a.txt': 'zanzibar.\n\n'.repeat(8e6) }),
      'note.txt': 'Bees make honey.',
    })
    expect([greedy.error.message, plain.status]).toEqual([
      expect.stringContaining('more memory than is allowed'),
      'added',
    ])
    const log = readFileSync(logPath(home), 'utf8')
    expect(log).toContain('crashed: out of memory')
    expect(log).not.toMatch(/zanzibar|secret/)
  })

  test.skipIf(process.platform !== 'linux')('ends with its parent, though it is too busy to notice', async () => {
    const { file, env } = await startCore()
    const slow = `${'Some *text* with [marks](x) in it. '.repeat(20)}\n\n`.repeat(20_000)
    const parent = spawn(process.execPath, [CLI, 'parse', file('slow.md', slow)], { env, stdio: 'ignore' })
    const children = () => readFileSync(`/proc/${parent.pid}/task/${parent.pid}/children`, 'utf8').trim()
    await expect.poll(children, { timeout: 60_000 }).not.toBe('')
    const path = `/proc/${children()}/stat`
    const fields = () => (existsSync(path) ? readFileSync(path, 'utf8').replace(/.*\) /, '').split(' ') : ['Z'])
    const ticksUsed = () => Number(fields()[11])
    await expect.poll(ticksUsed, { timeout: 60_000 }).toBeGreaterThan(100)
    parent.kill('SIGKILL')
    let ticks = ticksUsed()
    const started = ticks
    const state = () => {
      ticks = ticksUsed() || ticks
      return fields()[0]
    }
    await expect.poll(state, { timeout: 100_000 }).toBe('Z')
    // In hundredths of a second of its own work. Reading to the end takes thousands.
    expect(ticks - started).toBeLessThan(300)
  })
})
