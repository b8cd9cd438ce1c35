import Database from 'better-sqlite3'
import { PinciteError } from '../../contract/errors'
import { type Db, longWork, sql } from './connection'
import { refuseNewer } from './migrations'

/** A consistent copy, made while the library is in use. */
export function saveSnapshot(db: Db, path: string): void {
  longWork.publish(true)
  db.prepare('VACUUM INTO ?').run(path)
}

export const allDocumentIds = (db: Db) => sql<string>(db, 'SELECT id FROM documents').pluck().all()

/** Opens a snapshot to read, after making sure that it is a sound library which this version can read. */
export function openSnapshot(path: string): Db {
  let snapshot: Db | undefined
  try {
    longWork.publish(true)
    snapshot = new Database(path, { readonly: true, fileMustExist: true })
    refuseNewer(snapshot)
    if (snapshot.pragma('quick_check', { simple: true }) !== 'ok') throw new Error('damaged')
    allDocumentIds(snapshot)
    return snapshot
  } catch (error) {
    snapshot?.close()
    throw error instanceof PinciteError
      ? error
      : new PinciteError('file_corrupt', 'This folder holds no sound Pincite backup. Nothing was changed.')
  }
}

export function closingAfter<T>(db: Db, work: (db: Db) => T): T {
  try {
    return work(db)
  } finally {
    db.close()
  }
}

/** SQLite swaps the content in one transaction, which other open connections then see. */
export async function replaceWith(db: Db, snapshot: Db): Promise<void> {
  // In one step, so that no other write of this process has to wait for a lock that its own thread holds.
  await snapshot.backup(db.name, {
    progress() {
      longWork.publish(true)
      return 2 ** 31 - 1
    },
  })
}
