import { cellKind } from '../../text/tables/figure'
import { namesColumns } from '../../text/tables/header'
import type { Row } from './rows'

// A sheet may hold several tables, under or beside each other.

const ROWS_SAMPLED = 20
const LEAST_DATA_ROWS = 2

const hasFigures = (row: Row | undefined) =>
  row?.cells.some(({ text }) => cellKind(text) !== 'words' && cellKind(text) !== 'nil') ?? false
const isNames = ({ cells }: Row) => cells.length > 1 && namesColumns(cells)

/** Whether `rows[i]` has words where the rows above it and the row below it have figures. */
function interruptsFigures(rows: readonly Row[], i: number, start: number): boolean {
  const figureColumns = (row: Row | undefined) =>
    row?.cells.flatMap(({ text, from }) => (cellKind(text) === 'figure' ? from : [])) ?? []
  const above = rows.slice(Math.max(start, i - ROWS_SAMPLED), i).findLast(({ cells }) => cells.length > 1)
  const before = figureColumns(above)
  const after = figureColumns(rows[i + 1])
  const named = new Set(rows[i]?.cells.flatMap(({ text, from }) => (cellKind(text) === 'nil' ? [] : from)))
  return before.length > 0 && after.length > 1 && after.every((column) => named.has(column))
}

/** Stretches of rows that each hold one table, after its titles. An empty row alone does not end a table. */
function stacked(rows: readonly Row[]): Row[][] {
  const starts = [0]
  let dataRows = 0
  let gapAt = -1
  let hadFigures = false
  for (const [i, row] of rows.entries()) {
    const start = starts.at(-1) ?? 0
    if (i > 0 && row.n > (rows[i - 1]?.n ?? 0) + 1 && gapAt < 0) gapAt = i
    if (row.cells.length < 2) continue
    const first = rows.slice(start, start + ROWS_SAMPLED).find(({ cells }) => cells.length > 1)
    const columnsOf = (one: Row | undefined) => one?.cells.map(({ from }) => from).join()
    const isAfterGap = gapAt > start && dataRows >= 1
    const isDifferent =
      hadFigures ||
      hasFigures(rows[i + 1]) ||
      (columnsOf(first) !== columnsOf(row) && columnsOf(row) === columnsOf(rows[i + 1]))
    const opens =
      dataRows >= 1 &&
      i + 1 < rows.length &&
      (isAfterGap
        ? isDifferent && isNames(row)
        : dataRows > LEAST_DATA_ROWS && !hasFigures(row) && isNames(row) && interruptsFigures(rows, i, start))
    if (opens) {
      starts.push(isAfterGap ? gapAt : i)
      dataRows = 0
      hadFigures = false
    }
    dataRows++
    hadFigures ||= dataRows > 1 && hasFigures(row)
    gapAt = -1
  }
  return starts.map((start, i) => rows.slice(start, starts[i + 1]))
}

/** Divides rows at an empty column, if what follows it has labels of its own down the side. */
function sideBySide(rows: readonly Row[]): Row[][] {
  const wide = rows.filter(({ cells }) => cells.length > 1)
  const used = new Set<number>()
  for (const { cells } of wide) for (const { from } of cells) used.add(from)
  const columns = [...used].sort((a, b) => a - b)
  const kindsIn = (column: number | undefined) =>
    wide
      .slice(1, ROWS_SAMPLED)
      .flatMap(({ cells }) => cells.filter(({ from }) => from === column))
      .map(({ text }) => cellKind(text))
  const isLabels = (column: number) => kindsIn(column).length > 1 && kindsIn(column).every((kind) => kind === 'words')
  const cut = columns.find(
    (column, i) =>
      i > 1 &&
      !used.has(column - 1) &&
      used.has(column + 1) &&
      isLabels(column) &&
      kindsIn(columns[i - 1]).includes('figure') &&
      kindsIn(column + 1).includes('figure'),
  )
  if (cut === undefined) return [[...rows]]
  const side = (isRight: boolean) =>
    rows
      .map(({ n, cells }) => ({ n, cells: cells.filter(({ from }) => from >= cut === isRight) }))
      .filter(({ cells }) => cells.length > 0)
  return [...stacked(side(false)), ...stacked(side(true)).flatMap(sideBySide)]
}

export const regionsOf = (rows: readonly Row[]): Row[][] => stacked(rows).flatMap(sideBySide)
