import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { arrange, NO_FILTER, UNARRANGED } from '../../src-renderer/table/arrange'

const cellOf = (value) => ({ state: value ? 'found' : 'not_found', value, clause: '', isReviewed: false })
const tableOf = (type, values) => ({
  columns: [{ id: 7, type }],
  rows: values.map((value, i) => ({ docId: String(i), doc: `${i}.txt`, cells: [cellOf(value)] })),
})
const shown = (table, arrangement) =>
  arrange(table, { ...UNARRANGED, ...arrangement }).map(({ cells: [{ value }] }) => value?.text ?? null)
const lasting = (number, unit) => ({ text: `${number} ${unit}`, number, unit })

test('durations sort and filter by their length, with words and then gaps last either way', () => {
  const table = tableOf('duration', [
    null,
    lasting(1, 'year'),
    { text: 'Perpetual' },
    lasting(90, 'day'),
    lasting(2, 'month'),
  ])
  expect(shown(table, { sort: { column: 7, way: 1 } })).toEqual(['2 month', '90 day', '1 year', 'Perpetual', null])
  expect(shown(table, { sort: { column: 7, way: -1 } })).toEqual(['1 year', '90 day', '2 month', 'Perpetual', null])
  expect(shown(table, { filters: { 7: { ...NO_FILTER, from: '61', to: '365' } } })).toEqual(['1 year', '90 day'])
  expect(shown(table, { filters: { 7: { ...NO_FILTER, hidden: ['not_found', '=1 year'] } } })).toEqual([
    'Perpetual',
    '90 day',
    '2 month',
  ])
})

test('a range of dates takes in its ends, and a month that it touches', () => {
  const table = tableOf(
    'date',
    ['2024-02-29', '2024-03', '2024-03-15', '2024-04-01', '2024-04-02'].map((text) => ({ text })),
  )
  expect(shown(table, { filters: { 7: { ...NO_FILTER, from: '2024-03-15', to: '2024-04-01' } } })).toEqual([
    '2024-03',
    '2024-03-15',
    '2024-04-01',
  ])
})

test('amounts sort as numbers, and no row is lost', async () => {
  await fc.assert(
    fc.property(fc.array(fc.option(fc.integer())), (numbers) => {
      const table = tableOf(
        'amount',
        numbers.map((number) => (number === null ? null : { text: String(number), number })),
      )
      const present = numbers.filter((number) => number !== null).sort((a, b) => a - b)
      expect(shown(table, { sort: { column: 7, way: 1 } })).toEqual([
        ...present.map(String),
        ...numbers.filter((number) => number === null),
      ])
    }),
  )
})
