import * as fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { toRanges } from '../../src-main/core/evidence/spans'
import { readMarkdown } from '../../src-main/core/formats/markdown'
import { locateQuote } from '../../src-main/core/text/document/anchors'
import { definitionsOf } from '../../src-main/core/text/document/definitions'
import { PASSAGE_WEIGHT, passagesOf } from '../../src-main/core/text/document/passages'
import { placesOf } from '../../src-main/core/text/document/sections'

const passages = (markdown) => {
  const content = readMarkdown(markdown)
  return { content, passages: passagesOf(content, placesOf(content)) }
}

describe('passages', () => {
  test('hold every line once, in order, within their size', async () => {
    const block = fc.oneof(
      fc.lorem({ mode: 'sentences', maxCount: 60 }),
      fc.lorem().map((words) => `## ${words}`),
    )
    await fc.assert(
      fc.property(fc.array(block), (blocks) => {
        const made = passages(blocks.join('\n\n'))
        const held = made.passages.flatMap(({ first, last }) => made.content.lines.slice(first - 1, last))
        expect(held).toEqual(made.content.lines)
        for (const { text } of made.passages) expect(text.length).toBeLessThanOrEqual(PASSAGE_WEIGHT)
      }),
    )
  })

  test("far down a table, rows are still read with the table's headings, caption and column names", () => {
    const rows = Array.from({ length: 120 }, (_, i) => `| Depot ${i} | ${1000 + i} |`)
    const made = passages(
      ['# Report', '## Sales', 'Turnover, in millions:', ['| Site | Turnover |', '| - | - |', ...rows].join('\n')].join(
        '\n\n',
      ),
    )
    expect(made.passages.at(-1).context).toBe('Report / Sales / Turnover, in millions: / Site | Turnover')
  })
})

test.each([
  [['## Payment', 'Rent is due.'], 'Payment'],
  [['## 12. Ending', '12.3 The lease ends if:', '(a) it expires;', '(b) the tenant leaves.'], '§12.3(b)'],
  [['12.3 The lease ends if:', '(a) either:', '(i) it expires;', '(ii) it is void.'], '§12.3(a)(ii)'],
  [['12.3 The lease ends if:', '(h) it expires;', '(i) it is void.'], '§12.3(i)'],
  [
    ['## Opinion', 'STATEMENTS OF INCOME (in thousands)', '| | 2025 |\n| - | - |\n| Sales | 9 |'],
    'STATEMENTS OF INCOME',
  ],
  [['## Results', '2.5 million units were sold.'], 'Results'],
  [['## Results', 'Section 5 explains this.'], 'Results'],
  [['第十二条 违约责任', '（二）逾期付款的，支付利息。'], '第十二条（二）'],
])('the last block of %j is in %s', (blocks, section) => {
  expect(placesOf(readMarkdown(blocks.join('\n\n'))).at(-1).section).toBe(section)
})

test('finds defined terms and abbreviations', () => {
  const { lines } = readMarkdown(
    '"Premises" means the second floor. We follow the Code of Good Practice (CGP) closely (Always). 远山物流有限公司（以下简称“远山”）负责运输。',
  )
  expect(definitionsOf(lines)).toEqual([
    { term: 'Premises', expansion: null, line: 1 },
    { term: 'CGP', expansion: 'Code of Good Practice', line: 2 },
    { term: '远山', expansion: '远山物流有限公司', line: 3 },
  ])
})

describe('finding a saved quote again', () => {
  const lines = ['Intro.', 'Pay on time.', 'Then rest.', 'Pay on', 'time.', 'The end.'].map((text) => ({ text }))
  const read = (first = 1, last = lines.length) => lines.slice(first - 1, last)

  test('trusts the saved lines when they still hold it', () => {
    const reading = vi.fn(read)
    expect(locateQuote(reading, { lines: [2, 2], quote: 'Pay on time.' })).toEqual([2, 2])
    expect(reading.mock.calls).toEqual([[2, 2]])
  })

  test('tells repeats apart by the text around them', () => {
    expect(
      locateQuote(read, { lines: [1, 1], quote: 'Pay on time.', context: { before: 'rest.', after: 'The end' } }),
    ).toEqual([4, 5])
  })

  test('tells repeated paragraphs apart by their pages', () => {
    const paged = [1, 2].flatMap((page) => ['Risks', 'Costs may rise.', 'So may tax.'].map((text) => ({ text, page })))
    const reading = (first = 1, last = paged.length) => paged.slice(first - 1, last)
    expect(locateQuote(reading, { lines: [6, 6], quote: 'Costs may rise.', page: 2 })).toEqual([5, 5])
  })

  test('finds a quote that a better reading has changed a little, unless two places fit', () => {
    const among =
      (...texts) =>
      (first = 1, last = texts.length) =>
        texts.slice(first - 1, last).map((text) => ({ text }))
    const saved = { lines: [1, 1], quote: 'The mooring fee is due within 1421 days of the date of the invoice.' }
    const mended = 'The mooring fee is due within 21 days of the date of the invoice.'
    expect(locateQuote(among('Fees', mended), saved)).toEqual([2, 2])
    expect(locateQuote(among('Fees', mended, mended.replace('21', '28')), saved)).toBeNull()
  })

  test.each(['Pay on time.', 'Pay on Friday.'])('does not guess where "%s" is', (quote) => {
    expect(locateQuote(read, { lines: [1, 1], quote })).toBeNull()
  })
})

test('ranges hold exactly the given lines, and no two touch', async () => {
  const line = fc.record({ docId: fc.constantFrom('a', 'b'), n: fc.integer({ min: 1, max: 12 }) })
  await fc.assert(
    fc.property(fc.array(line), (lines) => {
      const ranges = toRanges(lines)
      const held = ranges.flatMap(({ docId, first, last }) =>
        Array.from({ length: last - first + 1 }, (_, i) => `${docId}${first + i}`),
      )
      expect(held.toSorted()).toEqual([...new Set(lines.map(({ docId, n }) => docId + n))].sort())
      for (const { docId, last } of ranges) expect(held).not.toContain(docId + (last + 1))
    }),
  )
})
