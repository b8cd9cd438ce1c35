import { type DraftBlock, type DraftLine, rowText } from '../../text/document/document'
import { isLongRow, paragraph, plainLine, unwrapped } from '../draft-lines'

/** `n` is the row's number in its sheet. `isUnderMerge`: the row above has a cell that spans several columns. */
export type Row = { n: number; cells: string[]; isUnderMerge?: boolean }

/** Title rows are sought this far down. */
const MAX_TITLE_ROWS = 12
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u
const PERIOD = /\b(?:19|20)\d\d\b/

const filled = ({ cells }: Row) => cells.filter(Boolean).length
const namesColumns = ({ cells }: Row) => {
  const figures = cells.filter((cell) => FIGURE.test(cell))
  const periods = figures.filter((cell) => PERIOD.test(cell) && !/[.,]\d\d?$/.test(cell))
  return figures.length === 0 || (periods.length === figures.length && periods.length > 1)
}

/** The first row that is about as wide as the data. What stands above it is title. */
function tableStart(rows: readonly Row[]): number {
  const opening = rows.slice(0, 3 * MAX_TITLE_ROWS)
  const widest = Math.max(...opening.map(filled))
  const start = opening.findIndex((row) => filled(row) >= Math.min(widest, Math.max(2, 0.7 * widest)))
  const sparseHeader = opening.slice(0, start).findLastIndex((row) => filled(row) > 1 && namesColumns(row))
  const found = opening[start]
  if (found && !namesColumns(found) && sparseHeader >= 0) return sparseHeader
  return start <= MAX_TITLE_ROWS ? start : 0
}

function rowLines({ n, cells }: Row, names: readonly string[]): DraftLine[] {
  const named = cells.map((cell, i) => (cell && names[i] ? `${names[i]}: ${cell}` : cell))
  const text = rowText(named)
  const lines =
    isLongRow(text) && cells.some(isLongRow)
      ? named.flatMap((cell) => paragraph(cell).lines)
      : [{ ...plainLine(text), cells }]
  return lines.map((line) => ({ ...line, row: n }))
}

/** A sheet's rows as lines that each carry their column names, so that a row can be read alone. */
export function sheetBlocks(raw: readonly Row[], part: string | undefined): DraftBlock[] {
  const trimmed = raw.map((row) => ({ ...row, cells: row.cells.map(unwrapped) })).filter((row) => filled(row) > 0)
  const used = new Set<number>()
  for (const { cells } of trimmed) for (const [i, cell] of cells.entries()) if (cell) used.add(i)
  const columns = [...used].sort((a, b) => a - b)
  const rows = trimmed.map((row) => ({ ...row, cells: columns.map((i) => row.cells[i] ?? '') }))
  if (rows.length === 0) return []

  const start = tableStart(rows)
  const titles = rows.slice(0, start).map(
    ({ n, cells }): DraftBlock => ({
      kind: 'paragraph',
      part,
      lines: [{ ...plainLine(rowText([...new Set(cells)])), row: n }],
    }),
  )
  const [first, ...body] = rows.slice(start) as [Row, ...Row[]]
  const hasHeader = body.length > 0 && namesColumns(first)
  const [second] = body
  const lower = hasHeader && second?.isUnderMerge && namesColumns(second) ? body.shift() : undefined
  const names = hasHeader
    ? first.cells.map((cell, i) => [...new Set([cell, lower?.cells[i]])].filter(Boolean).join(' '))
    : []
  const lines = [
    ...rowLines(hasHeader ? { ...first, cells: names } : first, []),
    ...body.flatMap((row) => rowLines(row, row.cells.join() === first.cells.join() ? [] : names)),
  ]
  return [...titles, { kind: 'table', hasHeader, part, lines }]
}
