import type { Problem } from '../../contract/errors'
import type { WatchedFolder } from '../../contract/library'
import { type Db, sql } from './connection'

export type WatchedFile = { path: string; stamp: string; device: string }

export const saveFolder = (db: Db, path: string, identity: string) =>
  void sql(
    db,
    'INSERT INTO folders VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET identity = excluded.identity, available = 1',
  ).run(path, identity)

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
  return sql<{ path: string; available: number; files: number }>(
    db,
    'SELECT path, available, (SELECT count(*) FROM watched_files WHERE folder = folders.path) AS files FROM folders ORDER BY path',
  )
    .all()
    .map((folder) => ({
      ...folder,
      available: folder.available === 1,
      failures: failures.all(folder.path).map(({ path, error }) => ({ path, error: JSON.parse(error) })),
    }))
}

export const watchedFiles = (db: Db, folder: string) =>
  sql<WatchedFile>(db, 'SELECT path, stamp, device FROM watched_files WHERE folder = ?').all(folder)

export const saveWatchedFile = (db: Db, folder: string, file: WatchedFile, error: Problem | null) =>
  void sql(
    db,
    'INSERT OR REPLACE INTO watched_files SELECT @path, path, @stamp, @device, @error FROM folders WHERE path = @folder',
  ).run({ ...file, folder, error: error && JSON.stringify(error) })

export const clearFailure = (db: Db, path: string) =>
  void sql(db, 'UPDATE watched_files SET error = NULL WHERE path = ?').run(path)

export const deleteWatchedFile = (db: Db, path: string) =>
  void sql(db, 'DELETE FROM watched_files WHERE path = ?').run(path)
