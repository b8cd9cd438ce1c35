import type { Problem } from '../../contract/errors'
import type { WatchedFolder } from '../../contract/library'
import { type Db, sql } from './connection'
import { parseWithNotices } from './saved-notices'

/** `mount` is where the file's drive begins, if that is below the watched folder. `device` is the identity of that place. */
export type WatchedFile = { path: string; stamp: string; device: string; mount: string | null }

export const saveFolder = (db: Db, path: string, identity: string) =>
  void sql(
    db,
    'INSERT INTO folders VALUES (?, ?, 1, 0) ON CONFLICT DO UPDATE SET identity = excluded.identity, available = 1, paused = 0',
  ).run(path, identity)

/** Records that a folder is there, and where these of its files now are. One that is no longer watched is left alone. */
export function recordDrives(db: Db, folder: string, identity: string, files: readonly WatchedFile[]): void {
  sql(db, 'UPDATE folders SET identity = ?, available = 1 WHERE path = ?').run(identity, folder)
  for (const { path, device, mount } of files)
    sql(db, 'UPDATE watched_files SET device = ?, mount = ? WHERE path = ?').run(device, mount, path)
}

export const markUnavailable = (db: Db, path: string) =>
  void sql(db, 'UPDATE folders SET available = 0 WHERE path = ?').run(path)

export const folderIdentity = (db: Db, path: string) =>
  sql<string>(db, 'SELECT identity FROM folders WHERE path = ?').pluck().get(path) ?? null

export const deleteFolder = (db: Db, path: string) =>
  sql(db, 'DELETE FROM folders WHERE path = ?').run(path).changes > 0

export function listFolders(db: Db): WatchedFolder[] {
  const failures = sql<{ path: string; error: string }>(
    db,
    'SELECT path, error FROM watched_files WHERE folder = ? AND error IS NOT NULL ORDER BY path',
  )
  return sql<{ path: string; available: number; paused: number; files: number }>(
    db,
    'SELECT path, available, paused, (SELECT count(*) FROM watched_files WHERE folder = folders.path) AS files FROM folders ORDER BY path',
  )
    .all()
    .map((folder) => ({
      ...folder,
      available: folder.available === 1,
      paused: folder.paused === 1,
      failures: failures.all(folder.path).map(({ path, error }) => ({ path, error: parseWithNotices(error) })),
    }))
}

export const watchedFiles = (db: Db, folder: string) =>
  sql<WatchedFile & { failed: number }>(
    db,
    'SELECT path, stamp, device, mount, error IS NOT NULL AS failed FROM watched_files WHERE folder = ?',
  ).all(folder)

export const saveWatchedFile = (
  db: Db,
  folder: string,
  { path, stamp, device, mount }: WatchedFile,
  error: Problem | null,
) =>
  void sql(
    db,
    'INSERT OR REPLACE INTO watched_files SELECT @path, path, @stamp, @device, @error, @mount FROM folders WHERE path = @folder',
  ).run({ path, stamp, device, mount, folder, error: error && JSON.stringify(error) })

/** Has the next sync look at a watched file again, whatever its stamp. */
export const markUnread = (db: Db, path: string) =>
  void sql(db, "UPDATE watched_files SET stamp = '' WHERE path = ?").run(path)

export const clearFailure = (db: Db, path: string) =>
  void sql(db, 'UPDATE watched_files SET error = NULL WHERE path = ?').run(path)

export const deleteWatchedFile = (db: Db, path: string) =>
  void sql(db, 'DELETE FROM watched_files WHERE path = ?').run(path)

export const dismiss = (db: Db, doc: string, folder: string, bytes: number) =>
  void sql(db, 'INSERT OR IGNORE INTO dismissed SELECT ?, path, ? FROM folders WHERE path = ?').run(doc, bytes, folder)

/** Keeps a document that is about to be removed from coming back out of the watched folders that hold it. */
export const dismissWhereWatched = (db: Db, doc: string) =>
  void sql(
    db,
    `INSERT OR IGNORE INTO dismissed SELECT id, folder, bytes
     FROM documents JOIN sources ON doc = id JOIN watched_files USING (path) WHERE id = ?`,
  ).run(doc)

export const undismiss = (db: Db, doc: string) => void sql(db, 'DELETE FROM dismissed WHERE doc = ?').run(doc)

export const dismissedDocuments = (db: Db) =>
  sql<{ doc: string; bytes: number }>(db, 'SELECT doc, bytes FROM dismissed').all()

/** For a watched folder that another now takes the place of. What the user removed from it stays out. */
export function absorbFolder(db: Db, inner: string, outer: string): void {
  sql(db, 'UPDATE OR IGNORE dismissed SET folder = ? WHERE folder = ?').run(outer, inner)
  deleteFolder(db, inner)
}

export const forgetWatchedFiles = (db: Db, folder: string) =>
  void sql(db, 'DELETE FROM watched_files WHERE folder = ?').run(folder)

export const isWatchedFile = (db: Db, path: string) =>
  sql(db, 'SELECT 1 FROM watched_files WHERE path = ?').get(path) !== undefined
