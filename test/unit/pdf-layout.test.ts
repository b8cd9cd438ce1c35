import { expect, test } from 'vitest'
import { alignPage } from '../../src-main/core/formats/pdf/align'
import { turned } from '../../src-main/core/formats/pdf/frame'
import { Layout } from '../../src-main/core/formats/pdf/layout'
import { freeProse } from '../../src-main/core/formats/pdf/tables/false-grid'
import { mendTables } from '../../src-main/core/formats/pdf/tables/split-tables'
import { wordsIn, wordsOf } from '../../src-main/core/formats/pdf/words'

const SIZE = { pageNum: 1, width: 600, height: 800 }
const textOf = (words) => words.map(({ text }) => text).join(' ')

function itemOf(text, y, x = 70) {
  const boxOf = (piece, at) => ({ text: piece, x: x + 4 * at, y, width: 4 * piece.length, height: 11 })
  return {
    ...boxOf(text, 0),
    fontHeight: 10,
    words: [...text.matchAll(/\S+/g)].map((word) => boxOf(word[0], word.index)),
  }
}

test('in a loosely set row, each word keeps its own place although a later row repeats it', () => {
  const [loose, tight] = ['we built the bridge to avoid the ford', 'and the bridge to a town is long']
  const textItems = [...itemOf(loose, 100).words, itemOf(tight, 112)]
  const [block, ...rest] = alignPage({ ...SIZE, textItems, blocks: [{ kind: 'paragraph', text: `${loose} ${tight}` }] })
  expect([block.words, rest]).toEqual([wordsOf({ ...SIZE, textItems }), []])
})

test('running text that a table has swallowed comes back in order, and the real rows stay', () => {
  const prose = [
    'Our cash comes from the sale of bread and from the rent that the bakers pay to us in',
    'each quarter of the year for the use of the ovens and the yard and the stores and the',
    'carts that carry their loaves to the markets of the three towns along the river bank.',
  ]
  const figures = [itemOf('Sales', 100), itemOf('12', 100, 300), itemOf('14', 100, 380)]
  const page = { ...SIZE, textItems: [...figures, ...prose.map((row, i) => itemOf(row, 130 + 12 * i))] }
  const words = wordsOf(page)
  const cellsAt = (own) => [0, 1, 2].map((column) => own.filter(({ box }) => (box.x > 270) + (box.x > 350) === column))
  const table = { kind: 'table', rows: [cellsAt(words.slice(0, 3)), cellsAt(words.slice(3))] }
  const blocks = freeProse({ page, frame: turned(SIZE, 0) }, table)
  expect(blocks.map((block) => [block.kind, textOf(wordsIn(block))])).toEqual([
    ['table', 'Sales 12 14'],
    ['paragraph', prose.join(' ')],
  ])
})

test('a label that came in the cell above goes back to its figures', () => {
  const cell = (...given) => wordsOf({ ...SIZE, textItems: [itemOf(...given)] })
  const figures = (y, ...amounts) => amounts.map((amount, i) => cell(amount, y, 300 + 80 * i))
  const rows = [
    [[...cell('Bread', 100), ...cell('Cakes', 112)], ...figures(100, '12', '14')],
    [cell('Total', 124), ...figures(124, '15', '18')],
    figures(112, '3', '4'),
  ]
  const [table] = mendTables([{ kind: 'table', rows }])
  expect(table.rows.map((row) => row.map(textOf).join('|'))).toEqual(['Bread|12|14', 'Cakes|3|4', 'Total|15|18'])
})

test.each([2, 3, 7])('a PDF laid out %i pages at a time keeps each sentence that runs over a page', (mostHeld) => {
  const paragraph = (pageNum, text, y) => ({
    kind: 'paragraph',
    words: wordsOf({ ...SIZE, pageNum, textItems: [itemOf(text, y)] }),
  })
  const names = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Oak', 'Yew']
  const opening = (name) => `${name} trees stand along the whole of the northern road and the`
  const layout = new Layout(names.length, [], mostHeld)
  for (const [i, name] of names.entries()) {
    const ending = i > 0 ? [paragraph(i + 1, `lane of the ${names[i - 1]} farm.`, 100)] : []
    layout.add([...ending, paragraph(i + 1, opening(name), 700)])
  }
  expect(layout.finish().flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual([
    ...names.slice(0, -1).map((name) => `${opening(name)} lane of the ${name} farm.`),
    opening('Yew'),
  ])
})
