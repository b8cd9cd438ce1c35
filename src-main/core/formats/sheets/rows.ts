import type { Aside } from '../../../contract/document'
import { type DraftBlock, type DraftLine, rowText } from '../../text/document/document'
import { type HeaderCell, namesColumns, readHeader } from '../../text/tables/header'
import { isLongRow, paragraph, plainLine, unwrapped } from '../flow/lines'
import { regionsOf } from './regions'

export type SheetCell = HeaderCell & { asides?: Aside[] }
/** `n` is the row's number in its sheet. Only cells that hold something are listed. */
export type Row = { n: number; cells: SheetCell[] }

/** Title rows are sought this far down. */
const MAX_TITLE_ROWS = 12
const ROWS_SAMPLED = 50

/** The first row that is about as wide as the data, or the header above that. What stands higher is title. */
function tableStart(rows: readonly Row[]): number {
  const opening = rows.slice(0, 3 * MAX_TITLE_ROWS)
  const widest = Math.max(...opening.map(({ cells }) => cells.length))
  let start = opening.findIndex(({ cells }) => cells.length >= Math.min(widest, Math.max(2, 0.7 * widest)))
  if (start > MAX_TITLE_ROWS) return 0
  const leftmost = Math.min(...opening.slice(start).map(({ cells }) => cells[0]?.from ?? 0))
  const isNames = (row: Row | undefined) => {
    const names = row?.cells.filter(({ from }) => from > leftmost) ?? []
    return names.length > 0 && namesColumns(names) && !/[:：]$/.test(row?.cells[0]?.text ?? '')
  }
  if (!namesColumns(opening[start]?.cells ?? [])) {
    const above = opening.slice(0, start).findLastIndex(isNames)
    if (above >= 0) start = above
  }
  // A label over a group of columns stands right above their names.
  const isGroups = (row: Row | undefined, below: Row | undefined) =>
    isNames(row) &&
    row?.n === (below?.n ?? 0) - 1 &&
    row.cells.some(({ from, to }, i) => from > leftmost && (to - from > 1 || from > leftmost + 1 || i === 0))
  while (isGroups(opening[start - 1], opening[start])) start--
  return start
}

function rowLines({ n, cells: filled }: Row, names: readonly string[], width: number): DraftLine[] {
  const cells = new Array<string>(width).fill('')
  for (const { text, from } of filled) cells[from] = text
  const named = cells.map((cell, i) => (cell && names[i] ? `${names[i]}: ${cell}` : cell))
  // A name already says which column a value is in.
  const text = rowText(names.some(Boolean) ? named.filter(Boolean) : cells)
  const asides = filled.flatMap((cell) => cell.asides?.map((aside) => ({ ...aside, column: cell.from })) ?? [])
  const lines =
    isLongRow(text) && cells.some(isLongRow)
      ? named.flatMap((cell) => paragraph(cell).lines)
      : [{ ...plainLine(text), cells }]
  return lines.map((line, i) => ({ ...line, row: n, ...(i === 0 && asides.length > 0 && { asides }) }))
}

/** The rows with only the columns that they use, numbered from 0. */
function compacted(rows: readonly Row[]): { rows: Row[]; width: number } {
  const used = new Set<number>()
  for (const { cells } of rows) for (const { from } of cells) used.add(from)
  const columns = [...used].sort((a, b) => a - b)
  const places = new Map(columns.map((column, i) => [column, i]))
  const moved = (cell: SheetCell): SheetCell => {
    const from = places.get(cell.from) ?? 0
    return {
      ...cell,
      from,
      to: cell.to - cell.from > 1 ? columns.findLastIndex((column) => column < cell.to) + 1 : from + 1,
    }
  }
  return { rows: rows.map(({ n, cells }) => ({ n, cells: cells.map(moved) })), width: columns.length }
}

function regionBlocks(region: readonly Row[]): DraftBlock[] {
  const start = tableStart(region)
  const titles = region.slice(0, start).map(({ n, cells }): DraftBlock => {
    const asides = cells.flatMap((cell) => cell.asides ?? [])
    const text = rowText([...new Set(cells.map((cell) => cell.text).filter(Boolean))])
    return { kind: 'paragraph', lines: [{ ...plainLine(text), row: n, ...(asides.length > 0 && { asides }) }] }
  })
  const { rows, width } = compacted(region.slice(start))
  const sample = rows.slice(0, ROWS_SAMPLED).map(({ cells }) => cells.filter(({ text }) => text))
  const isOneColumn = width === 1 && rows.length > 1 && namesColumns(sample[0] ?? [])
  const { hasHeader, headerRows = 1, columns = [] } = readHeader(sample, width, Number(isOneColumn))
  if (!hasHeader)
    return [...titles, { kind: 'table', hasHeader, lines: rows.flatMap((row) => rowLines(row, [], width)) }]

  const header = { n: rows[0]?.n ?? 1, cells: columns.map((text, from) => ({ text, from, to: from + 1 })) }
  const repeatsHeader = ({ cells }: Row) =>
    cells.length === width && cells.every(({ text, from }) => text === columns[from])
  const lines = [
    ...rowLines(header, [], width),
    ...rows.slice(headerRows).flatMap((row) => rowLines(row, repeatsHeader(row) ? [] : columns, width)),
  ]
  return [...titles, { kind: 'table', hasHeader, columns, lines }]
}

/** A sheet's rows as lines that each carry their column names, so that a row can be read alone. */
export function sheetBlocks(raw: readonly Row[]): DraftBlock[] {
  const rows = raw
    .filter(({ cells }) => cells.length > 0)
    .map(({ n, cells }) => ({ n, cells: cells.map((cell) => ({ ...cell, text: unwrapped(cell.text) })) }))
  return rows.length > 0 ? regionsOf(rows).flatMap(regionBlocks) : []
}
