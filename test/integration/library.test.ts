import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../../src-main/core/formats/limits'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { writerFrom } from '../support/prose'
import { LOCKED_PDF, SAMPLE_PDF } from '../support/workspace'

const outcome = (result) => result.status ?? result.error.code

describe('adding', () => {
  test('each bad file fails alone, with its cause', async () => {
    const { add, file, folder, search } = await startCore()
    const huge = file('huge.txt', '')
    truncateSync(huge, MAX_FILE_BYTES + 1)
    const results = await add(
      join(folder, 'missing.pdf'),
      file('empty.txt', ''),
      file('blank.md', ' \n\n'),
      file('cut.pdf', readFileSync(SAMPLE_PDF).subarray(0, 900)),
      LOCKED_PDF,
      file('program.bin', Buffer.from(Array.from({ length: 600 }, (_, i) => i % 251))),
      huge,
      file('good.txt', 'The boiler is serviced in autumn.'),
    )
    expect(results.map(outcome)).toEqual([
      'file_missing',
      'file_empty',
      'file_empty',
      'file_corrupt',
      'file_locked',
      'file_unsupported',
      'file_too_large',
      'added',
    ])
    expect(await search('boiler')).toHaveLength(1)
  })

  test('a locked PDF opens with its password, which is not stored', async () => {
    const { call, home, reopen } = await startCore()
    const attempt = async (password) => (await call('library.add', { paths: [LOCKED_PDF], password }))[0]
    expect((await attempt('latte')).error.message).toMatch(/does not open/)
    expect((await attempt('espresso')).status).toBe('added')
    await reopen()
    expect(readFileSync(join(home, 'library.db')).includes('espresso')).toBe(false)
  })

  test('a second copy is one document that answers to both names', async () => {
    const { addFiles, call, search } = await startCore()
    const results = await addFiles({ 'a.txt': 'Same words.', 'other/b.txt': 'Same words.' })
    expect(results.map(outcome)).toEqual(['added', 'unchanged'])
    expect(await call('library.list')).toHaveLength(1)
    expect(await search('words', { docs: ['b.txt'] })).toHaveLength(1)
  })

  test('two files with one name stay distinct, and the name alone is ambiguous', async () => {
    const { addFiles, search } = await startCore()
    const [first, second] = await addFiles({ 'x/notes.txt': 'Red words.', 'y/notes.txt': 'Blue words.' })
    await expect(search('words', { docs: ['notes.txt'] })).rejects.toMatchObject({
      code: 'ambiguous_document',
      message: expect.stringContaining(first.docId),
    })
    expect((await search('words', { docs: [second.path] })).map(({ quote }) => quote)).toEqual(['Blue words.'])
  })

  test('a folder is walked, without hidden files, lock files or loops', async () => {
    const { add, file } = await startCore()
    const folder = dirname(file('a.txt', 'A.'))
    for (const name of ['.hidden', '~$lock.docx', 'deep/合同.md']) file(name, name)
    symlinkSync(folder, join(folder, 'deep', 'loop'), 'junction')
    expect((await add(folder)).map(({ doc }) => doc)).toEqual(['a.txt', '合同.md'])
  })

  test('a changed file replaces its index, and an old citation still opens what it quoted', async () => {
    const { addFiles, ask, call, search } = await startCore()
    await addFiles({ 'rent.txt': 'The rent is 900 a month.' })
    const [citation] = (await ask('What is the rent?', { chat: 'c', docs: ['rent.txt'] })).citations
    expect((await addFiles({ 'rent.txt': 'The rent is 950 a month.' })).map(outcome)).toEqual(['updated'])
    expect((await search('rent')).map(({ quote }) => quote)).toEqual(['The rent is 950 a month.'])
    expect(await call('library.view', citation)).toMatchObject({
      current: false,
      plainText: 'The rent is 900 a month.',
    })
    expect((await ask('What is the rent?', { chat: 'c' })).answer).toContain('950')
  })

  test('a collection narrows a search', async () => {
    const { addFiles, call, file, search } = await startCore()
    await addFiles({ 'a.txt': 'Outer words.' })
    await call('library.add', { paths: [file('b.txt', 'Inner words.')], collection: 'case' })
    expect((await search('words', { collection: 'case' })).map(({ doc }) => doc)).toEqual(['b.txt'])
    await expect(search('words', { collection: 'typo' })).rejects.toThrow(/no collection "typo"/)
  })
})

describe('removing', () => {
  async function citedThenRemoved(purge) {
    const core = await startCore()
    await core.addFiles({ 'secret.txt': 'The codeword is zanzibar.' })
    await core.ask('What is the codeword?', { chat: 'c' })
    await core.call('library.remove', { doc: 'secret.txt', purge })
    return core
  }

  test('chats keep their quotes, marked as removed', async () => {
    const { call, search, home } = await citedThenRemoved(false)
    expect(await search('codeword')).toEqual([])
    expect(readdirSync(join(home, 'files'))).toEqual([])
    expect((await call('chats.get', { id: 'c' })).turns[0].answer.citations).toMatchObject([
      { quote: 'The codeword is zanzibar.', removed: true },
    ])
  })

  test('a purge leaves the text in no file', async () => {
    const { call, home } = await citedThenRemoved(true)
    expect(await call('chats.list')).toEqual([])
    expect(filesHolding(home, 'zanzibar')).toEqual([])
  })

  test('a purge also reaches backups, earlier versions, tables, and pages that other documents share', async () => {
    const { addFiles, ask, call, folder, home } = await startCore()
    const note = (seed, word) =>
      writerFrom(seed)
        .paragraphs(30)
        .map((text) => `${text} The codeword is ${word}.`)
        .join('\n\n')
    const files = Array.from({ length: 12 }, (_, i) => [`${i}.txt`, note(i, i % 2 ? 'zanzibar' : 'lisbon')])
    await addFiles(Object.fromEntries(files))
    await ask('What is the codeword?', { chat: 'c', docs: ['1.txt'] })
    await addFiles({ '1.txt': note(99, 'zanzibar') })
    await call('tables.fill', await call('tables.open', { questions: ['What is the codeword?'] }))
    await call('data.restore', await call('data.backup', { path: folder }))
    for (const [doc] of files.filter((_, i) => i % 2)) await call('library.remove', { doc, purge: true, more: true })
    await call('library.finishRemoving')
    expect(filesHolding(home, 'zanzibar')).toEqual([])
    expect(filesHolding(home, 'lisbon')).toHaveLength(7)
  })
})

describe('the library file', () => {
  test('one from a newer version is refused untouched', async () => {
    const { call, home } = await startCore()
    const path = join(home, 'library.db')
    mkdirSync(home)
    new Database(path).exec('CREATE TABLE future (x); PRAGMA user_version = 999').close()
    const before = readFileSync(path)
    await expect(call('library.list')).rejects.toMatchObject({ code: 'library_too_new' })
    expect(readFileSync(path)).toEqual(before)
  })

  test('a damaged one is named and not overwritten', async () => {
    const { call, home } = await startCore()
    mkdirSync(home)
    writeFileSync(join(home, 'library.db'), 'x'.repeat(5000))
    await expect(call('library.list')).rejects.toThrow(/is damaged/)
    expect(readFileSync(join(home, 'library.db'), 'utf8')).toBe('x'.repeat(5000))
  })

  test('parsing does not create one', async () => {
    const { call, home } = await startCore()
    const events = []
    await call('files.parse', { paths: [SAMPLE_PDF] }, { onEvent: (event) => events.push(event) })
    expect(events.at(-1).result.markdown).toContain('## 4. Payment')
    expect(existsSync(home)).toBe(false)
  })
})
