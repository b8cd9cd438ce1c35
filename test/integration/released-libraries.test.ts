import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { expectSound } from '../faults/inspect'
import { startCore } from '../support/core'
import { contentsOf, LETTER_COUNTING } from '../support/saved-library'
import { ROOT } from '../support/workspace'

const LIBRARIES = join(ROOT, 'test', 'fixtures', 'libraries')

describe.each(readdirSync(LIBRARIES))('a library in %s', (format) => {
  const saved = join(LIBRARIES, format, 'home')
  const contents = JSON.parse(readFileSync(join(LIBRARIES, format, 'contents.json'), 'utf8'))
  // A reader that has improved since makes its documents stale.
  contents.library.stale = expect.any(Number)
  const start = (options) => startCore({ ollama: LETTER_COUNTING, env: { PINCITE_EMBED_MODEL: '' }, ...options })

  test('opens whole, its citations still lead to their lines, and it can be asked and added to', async () => {
    const { call, home, ask, addFiles } = await start()
    cpSync(saved, home, { recursive: true })
    expect(await contentsOf(call)).toMatchObject(contents)
    const citations = contents.chats[0].turns.flatMap(({ answer }) => answer.citations)
    expect(new Set(citations.map(({ docId }) => docId)).size).toBe(3)
    for (const citation of citations) expect(await call('library.locate', citation)).toEqual(citation.lines)

    const { citations: found, coverage } = await ask('When was the boiler replaced?')
    expect([found[0].quote, coverage.ranking[0].vector]).toEqual([
      'The boiler was replaced in June.',
      expect.any(Number),
    ])
    expect(await addFiles({ 'new.txt': 'Bees make honey.' })).toMatchObject([{ status: 'added' }])
    expectSound(home)
  })

  test.runIf(format === 'format-1')('is refreshed in the background, with its citations intact', async () => {
    const { call, home, reopen, search } = await start({ staysOpen: true })
    cpSync(saved, home, { recursive: true })
    const stale = async () => (await call('status')).library.stale
    expect(await stale()).toBeGreaterThan(0)
    await reopen()
    await vi.waitFor(async () => expect(await stale()).toBe(0), { timeout: 100_000, interval: 200 })
    await call('library.index')
    const { documents, chats, tables } = contents
    expect(await contentsOf(call)).toMatchObject({ documents, chats, tables, library: { pendingVectors: 0 } })
    for (const citation of contents.chats[0].turns.flatMap(({ answer }) => answer.citations))
      expect(await call('library.locate', citation)).toEqual(citation.lines)
    expect((await search('boiler replaced'))[0].quote).toContain('June')
    expectSound(home)
  })

  test('is restored whole as a backup', async () => {
    const { call, folder } = await start()
    cpSync(saved, join(folder, 'backup'), { recursive: true })
    await call('data.restore', { path: join(folder, 'backup') })
    const folders = contents.folders.map((watched) => ({ ...watched, paused: true }))
    expect(await contentsOf(call)).toMatchObject({ ...contents, folders })
  })
})
