import { type Db, sql } from './connection'

/** Makes `newer` the latest version of `older`, and puts it in that one's place in the scope of chats. Its reference carries over. */
export function recordSuccession(db: Db, older: string, newer: string): void {
  const pair = { older, newer }
  sql(db, 'UPDATE chats SET doc_ids = replace(doc_ids, @older, @newer) WHERE instr(doc_ids, @older)').run(pair)
  sql(db, 'UPDATE successions SET newer = @newer WHERE newer = @older').run(pair)
  sql(db, 'INSERT OR REPLACE INTO successions (older, newer) VALUES (@older, @newer)').run(pair)
  sql(db, 'INSERT OR IGNORE INTO reference_items SELECT @newer, item FROM reference_items WHERE doc = @older').run(pair)
  sql(db, 'DELETE FROM successions WHERE older = @newer').run({ newer })
}

/** For a document that is added again, and so is no earlier version of any other. */
export const forgetSuccessor = (db: Db, id: string) => void sql(db, 'DELETE FROM successions WHERE older = ?').run(id)

export const successorOf = (db: Db, id: string) =>
  sql<string>(db, 'SELECT newer FROM successions WHERE older = ?').pluck().get(id) ?? null

/** Without any that the library still holds as a document of its own. */
export const earlierVersions = (db: Db, id: string) =>
  sql<string>(
    db,
    'SELECT older FROM successions WHERE newer = ? AND NOT EXISTS (SELECT 1 FROM documents WHERE id = older AND current)',
  )
    .pluck()
    .all(id)

/** How many earlier versions of a watched file are kept, besides any that are cited. */
const VERSIONS_KEPT = 5

/** Keeps the version that `newer` has just taken the place of, and lets go of the oldest. */
export function keepVersion(db: Db, older: string, newer: string): void {
  sql(db, 'UPDATE successions SET is_kept = 1 WHERE older = ?').run(older)
  sql(
    db,
    `UPDATE successions SET is_kept = 0 WHERE older IN
       (SELECT older FROM successions WHERE newer = ? AND is_kept ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
  ).run(newer, VERSIONS_KEPT)
}

/** The earlier versions of which there is a copy, the latest first, under the id of each file's present version. */
export function heldVersions(db: Db): Map<string, { docId: string; addedAt: number }[]> {
  const rows = sql<{ newer: string; docId: string; addedAt: number }>(
    db,
    `SELECT newer, id AS docId, added_at AS addedAt FROM successions s JOIN documents ON id = older
     WHERE NOT current ORDER BY s.rowid DESC`,
  ).all()
  const groups = [...Map.groupBy(rows, ({ newer }) => newer)]
  return new Map(groups.map(([newer, own]) => [newer, own.map(({ docId, addedAt }) => ({ docId, addedAt }))]))
}
