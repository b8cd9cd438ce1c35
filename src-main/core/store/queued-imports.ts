import { type Db, sql, transaction } from './connection'

export type QueuedImport = { path: string; collection: string | null; encoding: string | null }

export const unqueue = (db: Db, path: string) => void sql(db, 'DELETE FROM queued_imports WHERE path = ?').run(path)

/** Takes `done` off the queue and puts `due` on it, in one step. */
export function requeue(db: Db, done: readonly string[], due: readonly QueuedImport[] = []): void {
  const insert = sql(db, 'INSERT OR REPLACE INTO queued_imports VALUES (@path, @collection, @encoding)')
  transaction(db, () => {
    for (const path of done) unqueue(db, path)
    for (const entry of due) insert.run(entry)
  })
}

export const queuedImports = (db: Db) =>
  sql<QueuedImport>(db, 'SELECT path, collection, encoding FROM queued_imports ORDER BY rowid').all()
