import type { Citation } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type {
  CellAddress,
  CellDetail,
  CellSummary,
  Column,
  Grid,
  GridCell,
  GridRow,
  TableRow,
} from '../../contract/table'
import { resolveDocument } from '../library/scope'
import type { Db } from '../store/connection'
import { answerAsOfNow, asOfNow } from '../store/current-names'
import { successorOf } from '../store/successions'
import { getCells, type SavedCell } from '../store/table-cells'
import { documentsOfTable, getColumns, getTable, type SavedTable } from '../store/tables'
import { outlineOf } from './outline'

// A saved table as it is shown.

const UNASKED: CellSummary = { state: 'unasked', value: null, clause: '' }

type Row = Pick<GridRow, 'docId' | 'doc'>

export function requireTable(db: Db, id: number): SavedTable {
  const table = getTable(db, id)
  if (table) return table
  throw new PinciteError('not_found', notice('table.deleted'))
}

export function requireColumn(db: Db, id: number, columnId: number): Column {
  const column = requireTable(db, id).columns.find((one) => one.id === columnId)
  if (column) return column
  throw new PinciteError('not_found', notice('review.noColumn'))
}

/** The row of a document, which may still be that of its earlier version. */
export function requireRow(db: Db, id: number, reference: string): string {
  const docIds = documentsOfTable(db, id).map(({ docId }) => docId)
  if (docIds.includes(reference)) return reference
  const wanted = successorOf(db, reference) ?? resolveDocument(db, reference)
  const row = docIds.find((docId) => docId === wanted) ?? docIds.find((docId) => successorOf(db, docId) === wanted)
  if (row) return row
  throw new PinciteError('not_found', notice('review.noRow', { reference }))
}

const foundIn = ({ summary, answer }: SavedCell, column: Column) =>
  summary ?? (answer ? outlineOf(answer, column) : UNASKED)

/** It has an answer, but the column's type has changed since. */
export const lacksValue = ({ summary, answer }: SavedCell, { type }: Column) =>
  !summary && answer !== null && type !== 'text'

function gridCellOf(cell: SavedCell, column: Column): GridCell {
  const { edit, isReviewed } = cell
  const found = foundIn(cell, column)
  const isOutdated = cell.isOutdated || lacksValue(cell, column) || (edit !== null && found.state === 'unasked')
  const stale = edit?.isStale && { note: notice('cell.writtenBefore') }
  return { ...(edit?.summary ?? found), ...stale, isEdited: edit !== null, isReviewed, isOutdated }
}

export function detailOf(db: Db, cell: SavedCell, column: Column): CellDetail {
  const answer = cell.answer && answerAsOfNow(db, cell.answer)
  const chosen = cell.edit?.source
  const isNone = cell.edit?.summary.state === 'not_there'
  const line = cell.summary?.line ?? 0
  const holdsValue = ({ lines: [first, last] }: Citation) => Number(first <= line && line <= last)
  const sources = chosen
    ? [asOfNow(db, chosen)]
    : (answer?.citations ?? []).toSorted((a, b) => holdsValue(b) - holdsValue(a))
  return {
    ...gridCellOf(cell, column),
    found: foundIn(cell, column),
    answer,
    sources: isNone && !chosen ? [] : sources,
  }
}

export function requireCell(db: Db, address: CellAddress): SavedCell {
  const [cell] = getCells(db, { ...address, withAnswers: true })
  if (cell) return cell
  throw new PinciteError('not_found', notice('review.noColumn'))
}

function inColumns<T>(
  cells: readonly SavedCell[],
  columns: readonly Column[],
  shape: (cell: SavedCell, column: Column) => T,
): T[] {
  return columns.flatMap((column) =>
    cells.filter((cell) => cell.column === column.id).map((cell) => shape(cell, column)),
  )
}

export const gridRowOf = (db: Db, id: number, row: Row, columns = getColumns(db, id)): GridRow => ({
  ...row,
  cells: inColumns(getCells(db, { id, doc: row.docId, withAnswers: false }), columns, gridCellOf),
})

export function gridOf(db: Db, id: number): Grid {
  const table = requireTable(db, id)
  return { ...table, rows: documentsOfTable(db, id).map((row) => gridRowOf(db, id, row, table.columns)) }
}

const detailsOfRow = (db: Db, id: number, doc: string, columns = getColumns(db, id)) =>
  inColumns(getCells(db, { id, doc, withAnswers: true }), columns, (cell, column) => ({
    column,
    cell: detailOf(db, cell, column),
  }))

/** For exports. */
export function detailedTable(db: Db, id: number) {
  const table = requireTable(db, id)
  const rows = documentsOfTable(db, id).map((row) => ({
    ...row,
    cells: detailsOfRow(db, id, row.docId, table.columns),
  }))
  return { ...table, rows }
}
export type DetailedTable = ReturnType<typeof detailedTable>

export const wholeRowOf = (db: Db, id: number, row: Row): TableRow => ({
  ...row,
  cells: detailsOfRow(db, id, row.docId).map(({ cell }) => cell.answer),
  values: gridRowOf(db, id, row).cells,
})
