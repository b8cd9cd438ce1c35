import { type Db, sql } from './connection'

/** Makes `newer` the latest version of `older`, and puts it in that one's place in the scope of chats. */
export function recordSuccession(db: Db, older: string, newer: string): void {
  const pair = { older, newer }
  sql(db, 'UPDATE chats SET doc_ids = replace(doc_ids, @older, @newer) WHERE instr(doc_ids, @older)').run(pair)
  sql(db, 'UPDATE successions SET newer = @newer WHERE newer = @older').run(pair)
  sql(db, 'INSERT OR REPLACE INTO successions VALUES (@older, @newer)').run(pair)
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
