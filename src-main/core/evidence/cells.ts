import type { Cell } from '../../contract/document'
import type { Db } from '../store/connection'
import { getBlocks, getLines } from '../store/content'
import { quantitiesOf, roundsTo } from '../text/language/quantities'
import { cellsOf } from '../text/tables/cells'

/** A row's group and currency are sought this far above it. */
const ROWS_AROUND = 40

function cellsUpTo(db: Db, docId: string, n: number, last: number): Cell[] {
  const [table] = getBlocks(db, docId, n, n)
  if (table?.kind !== 'table') return []
  const rows = getLines(db, docId, Math.max(table.first, n - ROWS_AROUND), Math.min(table.last, last))
  const context = table.needs.flatMap((need) => getLines(db, docId, need, need)).map(({ text }) => text)
  return cellsOf(table, rows, context)
}

/** The cells of a stored line. None if it is no row of a table's body. */
export const cellsAt = (db: Db, docId: string, n: number) => cellsUpTo(db, docId, n, n).filter(({ line }) => line === n)

/** The cells of a row and of the rows around it. */
export const cellsAround = (db: Db, docId: string, n: number) => cellsUpTo(db, docId, n, n + ROWS_AROUND)

/** The cell whose figure a sentence gives, if there is just one. */
export function cellGivenIn(sentence: string, cells: readonly Cell[]): Cell | undefined {
  const figures = quantitiesOf(sentence)
  const given = cells.filter(
    ({ value, scale }) =>
      value !== null && figures.some((figure) => [1, scale].some((by) => roundsTo(Math.abs(value) * by, figure))),
  )
  return given.length === 1 ? given[0] : undefined
}
