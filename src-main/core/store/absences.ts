import { type Db, sql } from './connection'
import type { KnownFile } from './sources'

const DAY_MS = 86_400_000
const KEPT_MS = 365 * DAY_MS
/** For this long, a new file at the same path is taken for the next version of the one that has gone. */
const AWAITED_MS = DAY_MS

/** What the user has given a document: a name of their own, if any, and its collections. */
export type Belongings = { doc: string; name: string | null; collections: string[] }

/** To be called while the document is still there. */
export function recordAbsence(db: Db, { doc, path, fileId }: KnownFile): void {
  const now = Date.now()
  sql(db, 'DELETE FROM absences WHERE doc = ? OR since < ?').run(doc, now - KEPT_MS)
  sql(db, 'INSERT INTO absences SELECT id, name, named, ?, ?, ?, 1 FROM documents WHERE id = ?').run(
    path,
    fileId,
    now,
    doc,
  )
  sql(db, 'INSERT INTO absent_members SELECT name, doc FROM collections WHERE doc = ?').run(doc)
}

function absenceWhere(db: Db, condition: string, ...values: unknown[]): Belongings | null {
  const row = sql<Omit<Belongings, 'collections'>>(
    db,
    `SELECT doc, iif(named, name, NULL) AS name FROM absences WHERE ${condition} ORDER BY since DESC`,
  ).get(...values)
  if (!row) return null
  return { ...row, collections: sql<string>(db, 'SELECT name FROM absent_members WHERE doc = ?').pluck().all(row.doc) }
}

export const absenceOf = (db: Db, doc: string) => absenceWhere(db, 'doc = ?', doc)

export const absenceOfFile = (db: Db, fileId: string | null) => absenceWhere(db, 'file_id = ?', fileId)

export const absenceAwaitedAt = (db: Db, path: string | null) =>
  absenceWhere(db, 'path = ? AND vacant AND since > ?', path, Date.now() - AWAITED_MS)

export const markOccupied = (db: Db, path: string) =>
  void sql(db, 'UPDATE absences SET vacant = 0 WHERE path = ?').run(path)

export const deleteAbsence = (db: Db, doc: string) => void sql(db, 'DELETE FROM absences WHERE doc = ?').run(doc)
