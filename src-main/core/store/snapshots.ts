import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { type Db, longWork, sql } from './connection'
import { BUSY_TIMEOUT_MS } from './open'

/** A consistent copy, made while the library is in use. */
export function saveSnapshot(db: Db, path: string): void {
  longWork.publish(true)
  db.prepare('VACUUM INTO ?').run(path)
}

export const allDocumentIds = (db: Db) => sql<string>(db, 'SELECT id FROM documents').pluck().all()

export const openSnapshot = (path: string): Db => new Database(path, { readonly: true, fileMustExist: true })

export function closingAfter<T>(db: Db, work: (db: Db) => T): T {
  try {
    return work(db)
  } finally {
    db.close()
  }
}

const PAGES_AT_ONCE = 2 ** 13
const BUSY_PAUSE_MS = 20

type Swap = {
  /** Called once the library's write lock is held, and before anything is changed. */
  onLocked(): void
  /** Called as pages are copied, and with no pages while the lock is waited for. */
  onProgress(done: number, total: number): void
}

/**
 * Swaps a library's content for a snapshot's in one transaction, which open connections then see. The lock is held
 * across turns of the event loop, so this is for a process that has no other writer.
 */
export async function replaceWith(path: string, snapshot: Db, { onLocked, onProgress }: Swap): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS
  let isLocked = false
  function progress({ totalPages, remainingPages }: Database.BackupMetadata): number {
    if (!isLocked) onLocked()
    isLocked = true
    onProgress(totalPages - remainingPages, totalPages)
    return PAGES_AT_ONCE
  }
  // When another writer has the lock, the driver reports success, with no pages.
  while ((await snapshot.backup(path, { progress })).totalPages === 0) {
    if (Date.now() > deadline) throw new Database.SqliteError('busy', 'SQLITE_BUSY')
    onProgress(0, 0)
    await sleep(BUSY_PAUSE_MS)
  }
}
