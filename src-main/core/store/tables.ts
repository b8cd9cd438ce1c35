import type { AskMode } from '../../contract/answer'
import { titleOf } from '../../contract/cell-wording'
import type { Column, TableSummary } from '../../contract/table'
import { type Db, sql, transaction } from './connection'

const NAME_CHARS = 80

type SummaryRow = Pick<TableSummary, 'id' | 'cellsDone' | 'cellCount'> & {
  name: string | null
  questions: string
  mode: AskMode
}
export type SavedTable = TableSummary & { mode: AskMode }

const SUMMARY = `SELECT id, name, questions, mode, count(answer) AS cellsDone, count(doc) AS cellCount
                 FROM question_tables LEFT JOIN table_cells ON question_table = id`

/** Format 1 saved questions alone. */
const toColumn = (saved: string | Column, id: number): Column =>
  typeof saved === 'string' ? { id, question: saved, title: '', type: 'text', options: [] } : saved

function toTable({ name, questions, ...row }: SummaryRow): SavedTable {
  const columns = (JSON.parse(questions) as (string | Column)[]).map(toColumn)
  return {
    ...row,
    name: name ?? [...columns.map(titleOf).join(' ')].slice(0, NAME_CHARS).join(''),
    questions: columns.map(({ question }) => question),
    columns,
  }
}

export const listTables = (db: Db) => sql<SummaryRow>(db, `${SUMMARY} GROUP BY id ORDER BY id DESC`).all().map(toTable)

export function getTable(db: Db, id: number): SavedTable | null {
  const row = sql<SummaryRow>(db, `${SUMMARY} WHERE id = ? GROUP BY id`).get(id)
  return row ? toTable(row) : null
}

export function getColumns(db: Db, id: number): Column[] {
  const saved = sql<string>(db, 'SELECT questions FROM question_tables WHERE id = ?').pluck().get(id)
  return (JSON.parse(saved ?? '[]') as (string | Column)[]).map(toColumn)
}

/** In the order in which they were added. */
export const documentsOfTable = (db: Db, id: number) =>
  sql<{ docId: string; doc: string }>(
    db,
    `SELECT doc AS docId, name AS doc FROM table_cells c JOIN documents d ON d.id = doc
     WHERE question_table = ? GROUP BY c.doc ORDER BY min(c.rowid)`,
  ).all(id)

/** Gives each of these documents a cell in each column, where it has none. */
export function addCells(db: Db, id: number, docIds: readonly string[]): void {
  const insert = sql(db, 'INSERT OR IGNORE INTO table_cells (question_table, doc, position) VALUES (?, ?, ?)')
  const columns = getColumns(db, id)
  for (const doc of docIds) for (const column of columns) insert.run(id, doc, column.id)
}

type NewTable = { name: string | undefined; columns: readonly Column[]; docIds: readonly string[]; mode: AskMode }

/** Starts a table, or returns an unfinished one that asks the same of the same documents. */
export function openTable(db: Db, { name, columns, docIds, mode }: NewTable): number {
  const isSame = (table: SavedTable) =>
    table.cellsDone < table.cellCount &&
    table.mode === mode &&
    (name ?? table.name) === table.name &&
    JSON.stringify(table.columns) === JSON.stringify(columns) &&
    String(documentsOfTable(db, table.id).map(({ docId }) => docId)) === String(docIds)
  return transaction(db, () => {
    const unfinished = listTables(db).find(isSame)
    if (unfinished) return unfinished.id
    const insert = sql(db, 'INSERT INTO question_tables (questions, mode, name) VALUES (?, ?, ?)')
    const id = Number(insert.run(JSON.stringify(columns), mode, name ?? null).lastInsertRowid)
    addCells(db, id, docIds)
    return id
  })
}

/** The cells of a column that is left out go with it. */
export function setColumns(db: Db, id: number, columns: readonly Column[]): void {
  const docIds = documentsOfTable(db, id).map(({ docId }) => docId)
  sql(db, 'UPDATE question_tables SET questions = ? WHERE id = ?').run(JSON.stringify(columns), id)
  addCells(db, id, docIds)
  sql(db, 'DELETE FROM table_cells WHERE question_table = ? AND position NOT IN (SELECT value FROM json_each(?))').run(
    id,
    JSON.stringify(columns.map((column) => column.id)),
  )
}

export const deleteRow = (db: Db, id: number, doc: string) =>
  void sql(db, 'DELETE FROM table_cells WHERE question_table = ? AND doc = ?').run(id, doc)

export const renameTable = (db: Db, id: number, name: string) =>
  void sql(db, 'UPDATE question_tables SET name = ? WHERE id = ?').run(name, id)

export const deleteTable = (db: Db, id: number) => void sql(db, 'DELETE FROM question_tables WHERE id = ?').run(id)

export const needsModel = (db: Db, id: number) =>
  sql(db, 'SELECT 1 FROM question_tables WHERE id = ? AND needs_model').get(id) !== undefined

export const markNeedsModel = (db: Db, id: number) =>
  void sql(db, 'UPDATE question_tables SET needs_model = 1 WHERE id = ? AND NOT needs_model').run(id)
