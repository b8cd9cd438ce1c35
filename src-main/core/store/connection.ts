import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import * as sqliteVec from 'sqlite-vec'
import { PinciteError } from '../../contract/errors'
import { migrate, refuseNewer } from './migrations'

export type Db = Database.Database

const BUSY_TIMEOUT_MS = 30_000
const CAUSES: [RegExp, string][] = [
  [/^(?:SQLITE_FULL|ENOSPC)/, 'cannot be saved: the disk is full'],
  [/^(?:SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM)/, 'cannot be written to'],
  [/^(?:SQLITE_CORRUPT|SQLITE_NOTADB)/, 'is damaged'],
  [/^SQLITE_BUSY/, 'is held by another program'],
  [/^(?:ENOTDIR|EEXIST)/, 'cannot be made: a file is in the way'],
]

/** A failure of the disk or the database in the user's words. Any other error is returned as it is. */
export function explainStoreError(error: unknown, home: string): unknown {
  const code = error instanceof Error && 'code' in error ? String(error.code) : ''
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1]
  return cause ? new PinciteError('library_unusable', `The library in ${home} ${cause}.`, { cause: error }) : error
}

export function openLibrary(home: string): Db {
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const db = new Database(join(home, 'library.db'), { timeout: BUSY_TIMEOUT_MS })
  try {
    refuseNewer(db)
    db.pragma('journal_mode = WAL')
    db.pragma('synchronous = NORMAL')
    db.pragma('foreign_keys = ON')
    db.pragma('secure_delete = ON')
    sqliteVec.load(db)
    migrate(db)
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

const statements = new WeakMap<Db, Map<string, Database.Statement>>()

/** A prepared statement, compiled once for each connection. */
export function sql<Row = unknown>(db: Db, text: string): Database.Statement<unknown[], Row> {
  const cache = statements.get(db) ?? new Map<string, Database.Statement>()
  const statement = cache.get(text) ?? db.prepare(text)
  statements.set(db, cache.set(text, statement))
  return statement as Database.Statement<unknown[], Row>
}

/** Takes the write lock first, so that a second process waits its turn instead of failing midway. */
export const transaction = <T>(db: Db, work: () => T): T => db.transaction(work).immediate()

/** Document ids, or null for the whole library. */
export type DocIds = readonly string[] | null

/** What other agents have uploaded is no part of the whole library. */
export const inScope = (column: string) =>
  `iif(@docs IS NULL, ${column} NOT IN (SELECT doc FROM uploads), ${column} IN (SELECT value FROM json_each(@docs)))`
export const passageInScope = (column: string, docIds: DocIds) =>
  docIds
    ? `${column} IN (SELECT id FROM passages WHERE doc IN (SELECT value FROM json_each(@docs)))`
    : `${column} NOT IN (SELECT id FROM passages WHERE doc IN (SELECT doc FROM uploads))`
export const scopeParameter = (docIds: DocIds) => ({ docs: docIds && JSON.stringify(docIds) })
