import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { printedNumbers } from '../../src-main/core/text/document/printed-pages'
import { wordsSelected } from '../../src-main/core/text/document/selected-words'
import { evened, findInLines } from '../../src-renderer/viewer/find-in-lines'

const linesOf = (...lines) =>
  lines.map((line, i) => ({ n: i + 1, ...(typeof line === 'string' ? { text: line } : line) }))
const found = (lines, query) => findInLines(lines, query).map(({ line, ordinal }) => [line.n, ordinal])

test('Find runs over the end of a sentence, and minds neither case, accents nor the kind of quotation mark', () => {
  expect(found(linesOf('It ends. ', 'Then the Café’s rent, the rent.'), 'ends. then')).toEqual([[1, 0]])
  expect(found(linesOf('It ends.', 'Then the Café’s rent, the rent.'), "cafe's")).toEqual([[2, 0]])
  expect(found(linesOf('It ends.', 'Then the Café’s rent, the rent.'), 'rent')).toEqual([
    [2, 0],
    [2, 1],
  ])
  expect(found(linesOf('押金退还。', '租金另计。'), '退还。租金')).toEqual([[1, 0]])
  expect(found(linesOf('The rap ended.'), 'therap')).toEqual([])
})

test('a column’s name is found once, though every row’s text holds it', () => {
  const rows = linesOf(
    { text: 'Region | Sales', cells: ['Region', 'Sales'] },
    { text: 'Region: North | Sales: 4', cells: ['North', '4'] },
  )
  expect(found(rows, 'region')).toEqual([[1, 0]])
})

test('any stretch of a line is found where it stands', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), fc.nat(), (text, at) => {
      const query = [...text].slice(at % [...text].length).join('')
      expect(evened(text)).toHaveLength(text.length)
      fc.pre(evened(query).trim() !== '')
      expect(found(linesOf('', text), query)[0]).toEqual([2, 0])
    }),
  )
})

test('a selection gives the document’s own words, and never others', () => {
  const quote = 'The “ﬁnal” pay-ment is due in 𠮷 May.'
  expect(wordsSelected(quote, '“final” payment')).toBe('“ﬁnal” pay-ment')
  expect(wordsSelected(quote, '𠮷 may.')).toBe('𠮷 May.')
  expect([wordsSelected(quote, 'is overdue'), wordsSelected(quote, '…')]).toEqual([null, null])
})

test('a number in a footer is its page’s only where a neighbour counts on from it', () => {
  const footers = [
    'Report 2023',
    'ii',
    'iii',
    'Report 2023 | 1',
    '2 | Report 2023',
    'Page 3 of 9',
    'F-1',
    'F-2',
    '第 7 页',
    '第 8 页',
  ]
  expect([...printedNumbers(footers.map((text, i) => ({ page: i + 1, text })))].map(String).join(' ')).toBe(
    '2,ii 3,iii 4,1 5,2 6,3 7,F-1 8,F-2 9,7 10,8',
  )
})
