import { type Db, sql } from './connection'

// The files that each document came from. The first of a document's sources is the one that it stands for.

export type KnownFile = { doc: string; path: string; fileId: string | null; bytes: number; isFirst: boolean }

export function sourceAt(db: Db, path: string): KnownFile | null {
  const row = sql<Omit<KnownFile, 'isFirst'> & { isFirst: number }>(
    db,
    `SELECT doc, path, file_id AS fileId, bytes, s.rowid = (SELECT min(rowid) FROM sources WHERE doc = s.doc) AS isFirst
     FROM sources s JOIN documents ON id = doc WHERE path = ?`,
  ).get(path)
  return row ? { ...row, isFirst: row.isFirst === 1 } : null
}

type Place = { name: string; path: string | null; fileId?: string | null }

export function recordSource(db: Db, doc: string, { name, path, fileId = null }: Place): void {
  const source = { doc, name, path, fileId }
  const known = sql(db, 'UPDATE sources SET file_id = @fileId WHERE doc = @doc AND name = @name AND path IS @path')
  if (known.run(source).changes === 0)
    sql(db, 'INSERT OR REPLACE INTO sources VALUES (@doc, @name, @path, @fileId)').run(source)
}

/** Takes a source off its path, and gives the step that puts it on another. Two files can swap places in this way. */
export function liftSource(db: Db, path: string): (to: Place) => void {
  const row = sql<number>(db, 'UPDATE sources SET path = NULL WHERE path = ? RETURNING rowid').pluck().get(path)
  const put = sql(db, 'UPDATE sources SET name = ?, path = ?, file_id = ? WHERE rowid = ?')
  return (to) => void put.run(to.name, to.path, to.fileId ?? null, row ?? null)
}

export const deleteSource = (db: Db, path: string) => void sql(db, 'DELETE FROM sources WHERE path = ?').run(path)

export const sourcesOf = (db: Db, doc: string) =>
  sql<Place>(db, 'SELECT name, path FROM sources WHERE doc = ? ORDER BY rowid').all(doc)

export const sourcePaths = (db: Db, doc: string) => sourcesOf(db, doc).flatMap(({ path }) => path ?? [])

/** The first path that each document is known by. */
export const firstPaths = (db: Db) =>
  new Map(
    sql<[string, string]>(db, 'SELECT doc, path FROM sources WHERE path IS NOT NULL ORDER BY rowid DESC').raw().all(),
  )
