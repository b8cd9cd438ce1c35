import type { Answer, AskMode } from '../../contract/answer'
import type { Table, TableSummary } from '../../contract/table'
import { type Db, sql, transaction } from './connection'
import { parseWithNotices } from './saved-notices'

type SummaryRow = Omit<TableSummary, 'questions'> & { questions: string }
type CellRow = { docId: string; doc: string; answer: string | null }

const SUMMARY = `SELECT id, questions, count(answer) AS cellsDone, count(doc) AS cellCount
                 FROM question_tables LEFT JOIN table_cells ON question_table = id`
const toSummary = (row: SummaryRow): TableSummary => ({ ...row, questions: JSON.parse(row.questions) })

export const listTables = (db: Db) =>
  sql<SummaryRow>(db, `${SUMMARY} GROUP BY id ORDER BY id DESC`).all().map(toSummary)

/** Starts a table, or returns an unfinished one that asks the same of the same documents. */
export function openTable(db: Db, questions: readonly string[], docIds: readonly string[], mode: AskMode): number {
  const job = { questions: JSON.stringify(questions), docs: JSON.stringify(docIds), mode }
  return transaction(db, () => {
    const unfinished = sql<number>(
      db,
      `SELECT id FROM question_tables JOIN table_cells ON question_table = id WHERE questions = @questions AND mode = @mode
       GROUP BY id HAVING count(answer) < count(*)
         AND json_group_array(doc ORDER BY table_cells.rowid) FILTER (WHERE position = 0) = @docs`,
    )
      .pluck()
      .get(job)
    if (unfinished !== undefined) return unfinished
    const id = Number(
      sql(db, 'INSERT INTO question_tables VALUES (NULL, @questions, @mode, 0)').run(job).lastInsertRowid,
    )
    const insert = sql(db, 'INSERT INTO table_cells VALUES (?, ?, ?, NULL)')
    for (const doc of docIds) for (const position of questions.keys()) insert.run(id, doc, position)
    return id
  })
}

export function getTable(db: Db, id: number): (Table & { mode: AskMode }) | null {
  const summary = sql<SummaryRow>(db, `${SUMMARY} WHERE id = ? GROUP BY id`).get(id)
  const mode = sql<AskMode>(db, 'SELECT mode FROM question_tables WHERE id = ?').pluck().get(id)
  if (!summary || !mode) return null
  const cells = sql<CellRow>(
    db,
    'SELECT doc AS docId, name AS doc, answer FROM table_cells c JOIN documents d ON d.id = doc WHERE question_table = ? ORDER BY c.rowid',
  ).all(id)
  const rows = [...Map.groupBy(cells, ({ docId }) => docId)].map(([docId, own]) => ({
    docId,
    doc: own[0]?.doc ?? '',
    cells: own.map(({ answer }): Answer | null => parseWithNotices(answer ?? 'null')),
  }))
  return { ...toSummary(summary), mode, rows }
}

export const saveCell = (db: Db, id: number, doc: string, position: number, answer: Answer) =>
  void sql(db, 'UPDATE table_cells SET answer = ? WHERE question_table = ? AND doc = ? AND position = ?').run(
    JSON.stringify(answer),
    id,
    doc,
    position,
  )

export const deleteTable = (db: Db, id: number) => void sql(db, 'DELETE FROM question_tables WHERE id = ?').run(id)

export const needsModel = (db: Db, id: number) =>
  sql(db, 'SELECT 1 FROM question_tables WHERE id = ? AND needs_model').get(id) !== undefined

export const markNeedsModel = (db: Db, id: number) =>
  void sql(db, 'UPDATE question_tables SET needs_model = 1 WHERE id = ? AND NOT needs_model').run(id)
