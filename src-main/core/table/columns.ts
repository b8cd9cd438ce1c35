import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { type Column, MAX_COLUMNS, type NewColumn } from '../../contract/table'
import { type Db, transaction } from '../store/connection'
import { outdateColumn } from '../store/table-cells'
import { setColumns } from '../store/tables'
import { requireColumn, requireTable } from './grid'

/** All the columns, with new ids for those that are added. */
export function withColumns(present: readonly Column[], added: readonly NewColumn[]): Column[] {
  const next = Math.max(-1, ...present.map(({ id }) => id)) + 1
  const all = [...present, ...added.map((column, i) => ({ id: next + i, ...column }))]
  if (all.length === 0) throw new PinciteError('usage', notice('review.needsColumn'))
  if (all.length > MAX_COLUMNS) throw new PinciteError('usage', notice('request.columns', { limit: MAX_COLUMNS }))
  return all
}

export const addColumns = (db: Db, id: number, added: readonly NewColumn[]) =>
  transaction(db, () => setColumns(db, id, withColumns(requireTable(db, id).columns, added)))

export const removeColumn = (db: Db, id: number, columnId: number) =>
  transaction(db, () => {
    requireColumn(db, id, columnId)
    const others = requireTable(db, id).columns.filter((column) => column.id !== columnId)
    setColumns(db, id, withColumns(others, []))
  })

/** A new title alone leaves the cells as they are. */
export const changeColumn = (db: Db, id: number, columnId: number, to: NewColumn) =>
  transaction(db, () => {
    const before = requireColumn(db, id, columnId)
    const columns = requireTable(db, id).columns.map((column) =>
      column.id === columnId ? { id: columnId, ...to } : column,
    )
    setColumns(db, id, columns)
    const hasNewQuestion = before.question !== to.question
    const hasNewType = before.type !== to.type || JSON.stringify(before.options) !== JSON.stringify(to.options)
    if (hasNewQuestion || hasNewType) outdateColumn(db, id, columnId, hasNewQuestion)
  })
