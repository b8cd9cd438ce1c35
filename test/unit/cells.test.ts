import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { allCellsOf } from '../../src-main/core/text/tables/cells'
import { numberOf, writtenFigure } from '../../src-main/core/text/tables/figure'
import { read } from '../support/read'
import { typeset } from '../support/typeset'

const ACCOUNTS = `<!doctype html><p>(Dollars in thousands, except per share data)</p><table>
  <tr><th rowspan=2><th colspan=2>Year ended 30 June<tr><th>2025<th>2024
  <tr><td>Costs:<td><td>
  <tr><td>Fuel<td>$1,250<td>
  <tr><td>Total costs<td>1,900<td>1,100
  <tr><td>Net result<td>(250)<td>75
  <tr><td>Earnings per share<td>(0.12)<td>0.04
  <tr><td>Margin<td>4.5%<td>—</table>`

test('a cell knows its row, its whole header, its sign, its unit and its scale', async () => {
  const cells = allCellsOf(await read('a.html', ACCOUNTS))
  const [later, earlier] = ['Year ended 30 June 2025', 'Year ended 30 June 2024']
  expect(cells.map((cell) => [cell.rowGroup, cell.rowLabel, cell.header, cell.value, cell.unit, cell.scale])).toEqual([
    ['Costs', 'Fuel', later, 1250, '$', 1000],
    ['Costs', 'Total costs', later, 1900, '$', 1000],
    ['Costs', 'Total costs', earlier, 1100, '$', 1000],
    [null, 'Net result', later, -250, '$', 1000],
    [null, 'Net result', earlier, 75, '$', 1000],
    [null, 'Earnings per share', later, -0.12, '$', 1],
    [null, 'Earnings per share', earlier, 0.04, '$', 1],
    [null, 'Margin', later, 4.5, '%', 1],
    [null, 'Margin', earlier, null, null, 1],
  ])
})

test.each([
  ['($ and shares in millions, except per share amounts)', [1e6, 1e6]],
  ['(Dollars in millions, shares in thousands)', [1e6, 1e3]],
])('under %s, money and shares have the scales %j', async (caption, scales) => {
  const table = `${caption}\n\n| | 2025 |\n| - | - |\n| Profit | $410 |\n| Shares issued | 220 |`
  expect(allCellsOf(await read('a.md', table)).map(({ scale }) => scale)).toEqual(scales)
})

test('a note on units in a header keeps its exceptions', async () => {
  const table =
    '| | 2025 (in thousands, except per share data) |\n| - | - |\n| Profit | $410 |\n| Profit per share | $1.25 |'
  expect(allCellsOf(await read('a.md', table)).map(({ scale }) => scale)).toEqual([1000, 1])
})

test('the working of earnings per share has a scale for each row', async () => {
  const rows = [
    'Earnings per share: | ',
    'Profit | $4,100',
    'Shares used: | ',
    'Average shares | 3,280',
    'Basic earnings per share | $1.25',
  ]
  const table = [
    '(In thousands, except per share data)\n',
    '| | 2025 |',
    '| - | - |',
    ...rows.map((row) => `| ${row} |`),
  ]
  expect(allCellsOf(await read('a.md', table.join('\n'))).map(({ scale }) => scale)).toEqual([1000, 1000, 1])
})

test.each([
  ['Long-term debt', 1],
  ['Income from sales', 1],
  ['Sales, EUR m', 1e6],
  ['Sales ($m)', 1e6],
])('a row called "%s" has the scale %d', async (label, scale) => {
  expect(allCellsOf(await read('a.md', `| | 2025 |\n| - | - |\n| ${label} | 410 |`))[0].scale).toBe(scale)
})

test('in a PDF, an empty cell keeps its place, and a cell has a box of its own', async () => {
  const { bytes, words } = await typeset([
    'The yard kept these stocks at the end of each year, counted by hand.',
    ['Item', '2025', '2024', '2023'],
    ['Rope', '410', '385', '120'],
    ['Chain', '', '272', '198'],
    ['Paint', '655', '640', '587'],
  ])
  const chain = allCellsOf(await read('a.pdf', bytes)).filter(({ rowLabel }) => rowLabel === 'Chain')
  expect(chain.map(({ header, value }) => [header, value])).toEqual([
    ['2024', 272],
    ['2023', 198],
  ])
  const { box } = chain[0]
  const inside = words.filter(({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height)
  expect(inside.map(({ text }) => text)).toEqual(['272'])
})

test('a sheet may hold several tables', async () => {
  const cells = allCellsOf(await read('a.csv', 'Boat,Length\nTern,7\nPetrel,9\n,\nBerth,Fee\nNorth,300\nSouth,280'))
  expect(cells.map(({ rowLabel, header, value }) => [rowLabel, header, value])).toEqual([
    ['Tern', 'Length', 7],
    ['Petrel', 'Length', 9],
    ['North', 'Fee', 300],
    ['South', 'Fee', 280],
  ])
})

test('a figure has its value however a country writes it', async () => {
  const locale = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR')
  await fc.assert(
    fc.property(fc.integer({ min: -1e11, max: 1e11 }), locale, (cents, place) => {
      const written = (cents / 100).toLocaleString(place, { minimumFractionDigits: 2 })
      expect(numberOf(writtenFigure(written), '.')).toBe(cents / 100)
    }),
  )
})
