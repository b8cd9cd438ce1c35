import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { expectSound } from '../faults/inspect'
import { startCore } from '../support/core'
import { contentsOf, LETTER_COUNTING } from '../support/saved-library'
import { ROOT } from '../support/workspace'

const LIBRARIES = join(ROOT, 'test', 'fixtures', 'libraries')

describe.each(readdirSync(LIBRARIES))('a library in %s', (format) => {
  const saved = join(LIBRARIES, format, 'home')
  const contents = JSON.parse(readFileSync(join(LIBRARIES, format, 'contents.json'), 'utf8'))
  const start = () => startCore({ ollama: LETTER_COUNTING, env: { PINCITE_EMBED_MODEL: '' } })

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

  test('is restored whole as a backup', async () => {
    const { call, folder } = await start()
    cpSync(saved, join(folder, 'backup'), { recursive: true })
    await call('data.restore', { path: join(folder, 'backup') })
    expect(await contentsOf(call)).toMatchObject(contents)
  })
})
