import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { pause } from '../base/pause'
import type { Db } from './connection'
import { damaged } from './failures'
import { formatOf, isOutdated, migrate, refuseNewer } from './migrations'
import { MIGRATIONS } from './schema'

export const DATABASE_FILE = 'library.db'
export const COPIES_FOLDER = 'files'

/** A lock dies with its process, so whoever holds it is at work. The longest jobs take minutes. */
export const BUSY_TIMEOUT_MS = 600_000
const LOG_KEPT_BYTES = 2 ** 25
const SWITCH_ATTEMPTS = 200
const SWITCH_PAUSE_MS = 10

/** When two processes make a library at once, SQLite fails one of them here instead of letting it wait. */
function useWriteAheadLog(db: Db, attempts = SWITCH_ATTEMPTS): void {
  try {
    db.pragma('journal_mode = WAL')
  } catch (error) {
    if (attempts === 0 || !(error instanceof Database.SqliteError) || !error.code.startsWith('SQLITE_BUSY')) throw error
    pause(SWITCH_PAUSE_MS)
    useWriteAheadLog(db, attempts - 1)
  }
}

/** Opens a database, or makes it. `backUp` is called before an older format is changed. */
export function openDatabase(path: string, backUp: (db: Db) => void = () => {}, steps = MIGRATIONS): Db {
  const db = new Database(path, { timeout: BUSY_TIMEOUT_MS })
  try {
    refuseNewer(db, steps)
    useWriteAheadLog(db)
    // What has been reported as saved then survives a power cut too.
    db.pragma('synchronous = FULL')
    // On macOS, a plain sync stops at the drive's cache.
    db.pragma('fullfsync = ON')
    db.pragma(`journal_size_limit = ${LOG_KEPT_BYTES}`)
    db.pragma('foreign_keys = ON')
    db.pragma('secure_delete = ON')
    if (formatOf(db) > 0 && isOutdated(db, steps)) backUp(db)
    migrate(db, steps)
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

export function openLibrary(home: string, backUp?: (db: Db) => void, steps = MIGRATIONS): Db {
  const path = join(home, DATABASE_FILE)
  const copies = join(home, COPIES_FOLDER)
  // SQLite would take a lost or emptied file for a new library.
  const isEmpty = () => !statSync(path, { throwIfNoEntry: false })?.size
  if (isEmpty() && existsSync(copies) && readdirSync(copies).length > 0 && isEmpty()) throw damaged(home)
  return openDatabase(path, backUp, steps)
}
