import { channel } from 'node:diagnostics_channel'
import type Database from 'better-sqlite3'

export type Db = Database.Database

/** True before work that may rightly hold this thread for minutes, so that it is not taken for a hang; false after. */
export const longWork = channel('pincite.store.long-work')

const statements = new WeakMap<Db, Map<string, Database.Statement>>()

/** A prepared statement, compiled once for each connection. */
export function sql<Row = unknown>(db: Db, text: string): Database.Statement<unknown[], Row> {
  const cache = statements.get(db) ?? new Map<string, Database.Statement>()
  const statement = cache.get(text) ?? db.prepare(text)
  statements.set(db, cache.set(text, statement))
  return statement as Database.Statement<unknown[], Row>
}

/** Takes the write lock first, so that a second process waits its turn instead of failing midway. */
export function transaction<T>(db: Db, work: () => T): T {
  longWork.publish(true)
  try {
    return db.transaction(work).immediate()
  } finally {
    // Nearly every call starts with a transaction, and a hang just after it is still a hang.
    if (!db.inTransaction) longWork.publish(false)
  }
}

export type Ranked = { id: number; score: number }

/** Document ids, or null for the whole library. */
export type DocIds = readonly string[] | null

/** What other agents have uploaded is no part of the whole library. */
export const inScope = (column: string) =>
  `iif(@docs IS NULL, ${column} NOT IN (SELECT doc FROM uploads), ${column} IN (SELECT value FROM json_each(@docs)))`
export const scopeParameter = (docIds: DocIds) => ({ docs: docIds && JSON.stringify(docIds) })
