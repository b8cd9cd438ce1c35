import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { NO_SIGNALS } from '../../src-main/core/search/line-signals'
import { extractFor } from '../../src-main/core/search/passage-extract'
import { rerank } from '../../src-main/core/search/rerank'
import { withSecondLook } from '../../src-main/core/search/second-look'

const FILLER = 'The committee met as usual and went through the minutes of its last meeting.'

describe('the extract of a passage', () => {
  test('holds the sentence with the words of the question, wherever it stands', async () => {
    await fc.assert(
      fc.property(fc.nat(12), fc.nat(12), (before, after) => {
        const text = [...Array(before).fill(FILLER), 'The boiler was serviced in May.', ...Array(after).fill(FILLER)]
        const extract = extractFor('When were the boilers serviced?', text.join(' '))
        expect(extract).toContain('The boiler was serviced in May.')
        expect(extract.length).toBeLessThanOrEqual(300)
      }),
    )
  })

  test('keeps only years, and the figures that are asked about', () => {
    const table = 'Item  2021  2022\nRent  $1,200  (1,350)\nWater  5  12.5%'
    expect(extractFor('Which cost was 1,350?', table)).toBe('Item 2021 2022 Rent (1,350) Water')
  })
})

describe('reranking', () => {
  const hitsOf = (count) =>
    Array.from({ length: count }, (_, id) => ({
      id,
      title: '',
      context: '',
      text: `Passage ${'abcdefghijklmnop'[id]}. ${FILLER.repeat(8)}`,
      language: 'english',
      score: 1 - id / 100,
      logit: null,
    }))
  async function reranked(count, best, logit, isForLines) {
    const read = []
    async function score(_question, texts) {
      read.push(...texts)
      return texts.map((text) => (text.startsWith(`Passage ${best}`) ? logit : -5))
    }
    const { signal } = new AbortController()
    const purpose = { including: [], isForLines }
    const hits = await rerank(hitsOf(count), { text: 'Which passage?' }, { englishOnly: true, score }, signal, purpose)
    expect(hits.map(({ id }) => id).sort((a, b) => a - b)).toEqual(hitsOf(count).map(({ id }) => id))
    return { first: hits[0].id, read: read.length, isWhole: read[0] === hitsOf(1)[0].text }
  }

  test('for an answer, ends early at a passage that plainly answers, and otherwise reads on', async () => {
    expect(await reranked(16, 'c', 8, true)).toEqual({ first: 2, read: 4, isWhole: false })
    expect(await reranked(16, 'c', 1, true)).toEqual({ first: 2, read: 10, isWhole: false })
    expect(await reranked(16, 'i', 8, true)).toEqual({ first: 8, read: 10, isWhole: false })
  })

  test('a skimmed passage is read whole only if the answer would otherwise be "not found"', async () => {
    const [hit] = hitsOf(1)
    const score = async (_question, texts) => texts.map((text) => (text === hit.text ? 7 : -9))
    async function logitAfter(isSkimmed, beyondTitle) {
      const signals = { ...NO_SIGNALS, passageLogit: -9, beyondTitle, inPassage: beyondTitle, inDocument: beyondTitle }
      const judged = { reading: 'english', candidates: [{ hit: { ...hit, isSkimmed }, line: {}, signals }] }
      const { candidates } = await withSecondLook(judged, { text: '' }, { score }, new AbortController().signal)
      return candidates[0].signals.passageLogit
    }
    expect([await logitAfter(true, 0), await logitAfter(true, 1), await logitAfter(false, 0)]).toEqual([7, -9, -9])
  })

  test('reads every passage whole for a search, and where there are few', async () => {
    expect(await reranked(16, 'c', 8, false)).toEqual({ first: 2, read: 16, isWhole: true })
    expect(await reranked(6, 'c', 8, true)).toEqual({ first: 2, read: 6, isWhole: true })
  })
})
