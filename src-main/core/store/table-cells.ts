import type { Answer } from '../../contract/answer'
import type { Citation } from '../../contract/document'
import type { CellAddress, CellSummary } from '../../contract/table'
import { type Db, sql } from './connection'
import { parseWithNotices } from './saved-notices'

/** `typed` is null where a person only chose the lines. `isStale`: the column or the document has changed since. */
export type Edit = { typed: string | null; source: Citation | null; summary: CellSummary; isStale?: boolean }

export type SavedCell = {
  docId: string
  column: number
  answer: Answer | null
  summary: CellSummary | null
  edit: Edit | null
  isReviewed: boolean
  /** The question has to be put again. */
  isOutdated: boolean
}

type CellRow = Pick<SavedCell, 'docId' | 'column'> &
  Record<'answer' | 'summary' | 'edit', string | null> &
  Record<'isReviewed' | 'isOutdated', number>

/** `withAnswers` false leaves out each answer that has a summary. */
type Wanted = { id: number; doc?: string; column?: number; withAnswers: boolean }

const AT = 'question_table = @id AND doc = @doc AND position = @column'
const STALE_EDIT = `edit = json_set(edit, '$.isStale', json('true'))`
/** A row's latest version, if that is in the library and has no row of its own in the table. */
const NEWER = `(SELECT newer FROM successions JOIN documents d ON d.id = newer WHERE older = c.doc AND d.current
  AND NOT EXISTS (SELECT 1 FROM documents WHERE id = older AND current)
  AND NOT EXISTS (SELECT 1 FROM table_cells WHERE question_table = c.question_table AND doc = newer))`

const parsed = (json: string | null) => (json === null ? null : parseWithNotices(json))

export const getCells = (db: Db, { id, doc, column, withAnswers }: Wanted): SavedCell[] =>
  sql<CellRow>(
    db,
    `SELECT doc AS docId, position AS "column", iif(@withAnswers OR summary IS NULL, answer, NULL) AS answer, summary,
       edit, reviewed AS isReviewed, outdated OR ${NEWER} IS NOT NULL AS isOutdated
     FROM table_cells c WHERE question_table = @id ${doc ? 'AND doc = @doc' : ''} AND (@column IS NULL OR position = @column)`,
  )
    .all({ id, doc, column: column ?? null, withAnswers: Number(withAnswers) })
    .map((row) => ({
      ...row,
      answer: parsed(row.answer),
      summary: parsed(row.summary),
      edit: parsed(row.edit),
      isReviewed: row.isReviewed === 1,
      isOutdated: row.isOutdated === 1,
    }))

/** Never touches what a person wrote. A review of what was found before does not hold for something else. */
export const saveAnswer = (db: Db, address: CellAddress, answer: Answer, summary: CellSummary) =>
  void sql(
    db,
    `UPDATE table_cells SET answer = @answer, summary = @summary, outdated = 0,
       reviewed = reviewed AND (edit IS NOT NULL OR summary IS @summary) WHERE ${AT}`,
  ).run({ ...address, answer: JSON.stringify(answer), summary: JSON.stringify(summary) })

export const saveEdit = (db: Db, address: CellAddress, edit: Edit | null) =>
  void sql(db, `UPDATE table_cells SET edit = @edit, edit_doc = @editDoc WHERE ${AT}`).run({
    ...address,
    edit: edit && JSON.stringify(edit),
    editDoc: edit?.source?.docId ?? null,
  })

export const setReviewed = (db: Db, address: CellAddress, isReviewed: boolean) =>
  void sql(db, `UPDATE table_cells SET reviewed = @reviewed WHERE ${AT}`).run({
    ...address,
    reviewed: Number(isReviewed),
  })

/** With the same question, the answers hold and only their values are to be read again. */
export const outdateColumn = (db: Db, id: number, column: number, hasNewQuestion: boolean) =>
  void sql(
    db,
    `UPDATE table_cells SET summary = NULL, reviewed = 0, outdated = answer IS NOT NULL AND (outdated OR ?), ${STALE_EDIT}
     WHERE question_table = ? AND position = ?`,
  ).run(Number(hasNewQuestion), id, column)

/** For a document that has been read anew. */
export const outdateCellsOf = (db: Db, doc: string) =>
  void sql(db, 'UPDATE table_cells SET outdated = 1 WHERE doc = ? AND answer IS NOT NULL').run(doc)

/** Moves each row on to its file's latest version. What was found goes, as it cites the earlier one. */
export function followNewVersions(db: Db, id: number): void {
  const rows = sql<{ doc: string }>(
    db,
    `SELECT DISTINCT doc FROM table_cells c WHERE question_table = ? AND ${NEWER} IS NOT NULL`,
  )
  for (const { doc } of rows.all(id)) {
    const newer = sql<string | null>(db, `SELECT ${NEWER} FROM table_cells c WHERE question_table = ? AND doc = ?`)
      .pluck()
      .get(id, doc)
    if (!newer) continue
    sql(
      db,
      `UPDATE table_cells SET doc = ?, answer = NULL, summary = NULL, outdated = 0, reviewed = 0, ${STALE_EDIT}
       WHERE question_table = ? AND doc = ?`,
    ).run(newer, id, doc)
  }
}

/** Takes a deleted version's words out of the cells that a person pointed at it. What they typed stays. */
export const forgetChosenLines = (db: Db, doc: string) =>
  void sql(
    db,
    `UPDATE table_cells SET edit_doc = NULL,
       edit = iif(edit ->> 'typed' IS NULL, NULL, json_set(edit, '$.source', NULL, '$.summary.clause', '')) WHERE edit_doc = ?`,
  ).run(doc)
