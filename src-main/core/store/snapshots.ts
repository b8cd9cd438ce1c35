import Database from 'better-sqlite3'
import { PinciteError } from '../../contract/errors'
import { type Db, sql, transaction } from './connection'
import { migrate, refuseNewer } from './migrations'

/** A consistent copy, made while the library is in use. */
export const saveSnapshot = (db: Db, path: string) => void sql(db, 'VACUUM INTO ?').run(path)

export const allDocumentIds = (db: Db) => sql<string>(db, 'SELECT id FROM documents').pluck().all()

/** Runs `work` on a snapshot, after making sure that it is a sound library which this version can read. */
export async function withSnapshot<T>(path: string, work: (snapshot: Db) => Promise<T>): Promise<T> {
  let snapshot: Db | undefined
  try {
    snapshot = new Database(path, { readonly: true, fileMustExist: true })
    refuseNewer(snapshot)
    if (snapshot.pragma('quick_check', { simple: true }) !== 'ok') throw new Error('damaged')
    allDocumentIds(snapshot)
  } catch (error) {
    snapshot?.close()
    throw error instanceof PinciteError
      ? error
      : new PinciteError('file_corrupt', 'This folder holds no sound Pincite backup. Nothing was changed.')
  }
  return work(snapshot).finally(() => snapshot.close())
}

/** SQLite swaps the content in one transaction, which other open connections then see. */
export async function replaceWith(db: Db, snapshot: Db): Promise<void> {
  await snapshot.backup(db.name)
  migrate(db)
}

export function eraseAll(db: Db): void {
  transaction(db, () => {
    for (const table of ['chats', 'question_tables', 'folders', 'documents', 'agent_sessions', 'embedders', 'settings'])
      db.exec(`DELETE FROM ${table}`)
    for (const table of ['passage_words', 'passage_fragments'])
      db.exec(`INSERT INTO ${table} (${table}) VALUES ('delete-all')`)
  })
  db.exec('VACUUM')
  db.pragma('wal_checkpoint(TRUNCATE)')
}
