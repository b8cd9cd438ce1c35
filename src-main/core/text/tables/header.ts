import type { Block } from '../../../contract/document'
import { joinText } from '../language/scripts'
import { cellKind } from './figure'

/** A filled cell, in the columns from `from` up to but not including `to`. */
export type HeaderCell = { text: string; from: number; to: number }
export type Header = Pick<Block, 'hasHeader' | 'headerRows' | 'columns'>

type Row = readonly HeaderCell[]

const MAX_HEADER_ROWS = 6
const MAX_NAME_CHARS = 150
const ROWS_SAMPLED = 40
/** At least this share of a column's values are of one kind. */
const ONE_KIND = 0.85

/** Column names are words, years or dates. One year among words is more likely a value. */
export function namesColumns(row: Row): boolean {
  const kinds = row.map(({ text }) => cellKind(text))
  const periods = kinds.filter((kind) => kind === 'year' || kind === 'date').length
  const isShort = row.every(({ text }) => text.length <= MAX_NAME_CHARS)
  return isShort && !kinds.includes('figure') && (periods !== 1 || (row[0]?.from ?? 0) > 0 || row.length === 2)
}

/**
 * Labels down the side with a value beside each, as in a term sheet. A short list of words is taken for one too, since
 * no name for a column is better than a wrong one.
 */
function isListOfValues(rows: readonly Row[], width: number): boolean {
  const [first = [], ...rest] = rows
  if (first[0]?.from !== 0 || first.length < 2) return false
  if (rows.slice(0, 2).every(([label]) => /[:：]$/.test(label?.text ?? ''))) return true
  const labels = rest.flatMap(([label]) => label?.text ?? [])
  if (width > 2 || new Set(labels).size < labels.length || labels.some((label) => cellKind(label) !== 'words'))
    return false
  const kinds = rest.flatMap((row) => row[1] ?? []).map(({ text }) => cellKind(text))
  const share = (...wanted: string[]) => kinds.filter((kind) => wanted.includes(kind)).length / (kinds.length || 1)
  if (share('figure', 'year', 'nil') >= ONE_KIND) return false
  if (share('date', 'nil') >= ONE_KIND) return cellKind(first[1]?.text ?? '') !== 'words'
  return rows.length < ROWS_SAMPLED
}

function countHeaderRows(rows: readonly Row[], width: number): number {
  if (isListOfValues(rows.slice(0, ROWS_SAMPLED), width)) return 0
  const labelsFirstColumn = (row: Row) => row[0]?.from === 0
  let count = 0
  let named = 0
  for (const [r, row] of rows.slice(0, Math.min(MAX_HEADER_ROWS, rows.length - 1)).entries()) {
    const above = rows[r - 1]
    if (!namesColumns(row) && (labelsFirstColumn(row) || row.some(({ text }) => cellKind(text) === 'figure'))) break
    const isTitle = row.length === 1 && labelsFirstColumn(row)
    if (isTitle && named > 0) break
    // Under a complete row of names, a row of words is data.
    const isAboveGroup = above && (above.length < row.length || above.some(({ from, to }) => from > 0 && to - from > 1))
    const repeatsCorner = above?.[0]?.from === 0 && above[0].text === row[0]?.text
    if (named > 0 && labelsFirstColumn(row) && !repeatsCorner && !(isAboveGroup && isGroupRow(above, row, rows[r + 1])))
      break
    if (!isTitle) named++
    if (named > 0) count = r + 1
  }
  return count
}

/** A row that names groups of columns has another row of names under it, and then figures. */
function isGroupRow(upper: Row, lower: Row, next: Row = []): boolean {
  const isSpanned = upper.some(({ from, to }) => from > 0 && to - from > 1)
  return isSpanned || upper.length < lower.length - 1 || (lower.length > upper.length && !namesColumns(next))
}

/** A group's label that is not merged still names the columns up to the next label of its own row or one above. */
function spread(rows: readonly Row[], width: number): Row[] {
  const edges = new Set<number>([width])
  return rows.map((row, r) => {
    for (const { from } of row) edges.add(from)
    const below = rows[r + 1]
    if (!below || row.some(({ from, to }) => from > 0 && to - from > 1)) return row
    return row.map((cell) => {
      const isGroup = cell.from > 0 && below.some(({ from }) => from === cell.from)
      return isGroup ? { ...cell, to: Math.min(...[...edges].filter((edge) => edge > cell.from)) } : cell
    })
  })
}

/** Each column's name, from the top of the header down. A title over the whole table names none. */
export function columnNames(header: readonly Row[], width: number): string[] {
  const rows = header.filter((row) => !(header.length > 1 && row.length === 1 && row[0]?.from === 0))
  return Array.from({ length: width }, (_, c) =>
    joinText([...new Set(rows.flatMap((row) => row.find(({ from, to }) => from <= c && c < to)?.text ?? []))]),
  )
}

/** Which of a table's rows name its columns, and the names. `declared` is how many its format says there are. */
export function readHeader(rows: readonly Row[], width: number, declared = 0): Header {
  const count = Math.max(declared, countHeaderRows(rows, width))
  if (count === 0) return { hasHeader: false }
  const columns = columnNames(spread(rows.slice(0, count), width), width)
  return { hasHeader: true, ...(count > 1 && { headerRows: count }), columns }
}
