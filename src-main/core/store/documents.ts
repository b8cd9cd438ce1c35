import type { Format } from '../../contract/document'
import { isUpload } from './agent-sessions'
import { type Db, type DocIds, inScope, scopeParameter, sql } from './connection'

export type DocumentRecord = {
  id: string
  name: string
  title: string
  format: Format
  encoding: string | null
  encodingChosen: boolean
  bytes: number
  pageCount: number | null
  lineCount: number
  warnings: string[]
  current: boolean
}

type Row = Omit<DocumentRecord, 'warnings' | 'current' | 'encodingChosen'> & {
  warnings: string
  current: number
  encodingChosen: number
}

const COLUMNS =
  'id, name, title, format, encoding, encoding_chosen AS encodingChosen, bytes, page_count AS pageCount, line_count AS lineCount, warnings, current'
const fromRow = <R extends Row>(row: R) => ({
  ...row,
  warnings: JSON.parse(row.warnings) as string[],
  current: row.current === 1,
  encodingChosen: row.encodingChosen === 1,
})

/** Saves a reading of the file. An earlier reading's text and index go; its paths, collections and tables stay. */
export function saveDocument(db: Db, record: Omit<DocumentRecord, 'current'>): void {
  for (const table of ['passages', 'definitions', 'lines', 'blocks', 'pages'])
    sql(db, `DELETE FROM ${table} WHERE doc = ?`).run(record.id)
  sql(
    db,
    `INSERT INTO documents
     VALUES (@id, @name, @title, @format, @encoding, @encodingChosen, @bytes, @pageCount, @lineCount, @warnings, 1, NULL, @now)
     ON CONFLICT DO UPDATE SET name = @name, title = @title, format = @format, encoding = @encoding,
       encoding_chosen = @encodingChosen, page_count = @pageCount, line_count = @lineCount, warnings = @warnings,
       current = 1, replaced_by = NULL`,
  ).run({
    ...record,
    encodingChosen: Number(record.encodingChosen),
    warnings: JSON.stringify(record.warnings),
    now: Date.now(),
  })
}

export const renameDocument = (db: Db, id: string, name: string, title: string) =>
  void sql(db, 'UPDATE documents SET name = ?, title = ? WHERE id = ?').run(name, title, id)

export function getDocument(db: Db, id: string): DocumentRecord | null {
  const row = sql<Row>(db, `SELECT ${COLUMNS} FROM documents WHERE id = ?`).get(id)
  return row ? fromRow(row) : null
}

export function listDocuments(
  db: Db,
  docIds: DocIds = null,
): (DocumentRecord & { path: string | null; addedAt: number })[] {
  return sql<Row & { path: string | null; addedAt: number }>(
    db,
    `SELECT ${COLUMNS}, added_at AS addedAt, (SELECT path FROM sources WHERE doc = id AND path IS NOT NULL ORDER BY rowid) AS path
     FROM documents WHERE current AND ${inScope('id')} ORDER BY name COLLATE NOCASE, added_at`,
  )
    .all(scopeParameter(docIds))
    .map(fromRow)
}

export const deleteDocument = (db: Db, id: string) => void sql(db, 'DELETE FROM documents WHERE id = ?').run(id)

/** Takes a document out of the library and of search. Its lines stay, for the chats that cite it. */
export function retireDocument(db: Db, id: string): void {
  sql(db, 'DELETE FROM passages WHERE doc = ?').run(id)
  sql(db, 'UPDATE documents SET current = 0 WHERE id = ?').run(id)
}

/** Makes `newer` the successor of `older` in collections and in the scope of chats. */
export function succeed(db: Db, older: string, newer: string, olderIsGone: boolean): void {
  sql(db, 'INSERT OR IGNORE INTO collections SELECT name, ? FROM collections WHERE doc = ?').run(newer, older)
  if (!olderIsGone) return
  sql(db, 'UPDATE chats SET doc_ids = replace(doc_ids, @older, @newer) WHERE instr(doc_ids, @older)').run({
    older,
    newer,
  })
  sql(db, 'UPDATE documents SET replaced_by = @newer WHERE id = @older OR replaced_by = @older').run({ older, newer })
}

export const earlierVersions = (db: Db, id: string) =>
  sql<string>(db, 'SELECT id FROM documents WHERE replaced_by = ? AND NOT current').pluck().all(id)

export const documentAtPath = (db: Db, path: string) =>
  sql<string>(db, 'SELECT doc FROM sources WHERE path = ?').pluck().get(path) ?? null

export function recordSource(db: Db, doc: string, name: string, path: string | null): void {
  sql(
    db,
    `INSERT OR REPLACE INTO sources SELECT @doc, @name, @path
     WHERE NOT EXISTS (SELECT 1 FROM sources WHERE doc = @doc AND name = @name AND path IS @path)`,
  ).run({ doc, name, path })
}

export const deleteSource = (db: Db, path: string) => void sql(db, 'DELETE FROM sources WHERE path = ?').run(path)

export const sourceNames = (db: Db, doc: string) =>
  sql<string>(db, 'SELECT name FROM sources WHERE doc = ? ORDER BY rowid').pluck().all(doc)

export const hasSources = (db: Db, doc: string) => sql(db, 'SELECT 1 FROM sources WHERE doc = ?').get(doc) !== undefined

/** The current documents with this id, else at this path, else with this file name. */
export function findDocuments(db: Db, reference: string, path: string): string[] {
  if (getDocument(db, reference)?.current && !isUpload(db, reference)) return [reference]
  const named = (collation: string) =>
    sql<string>(
      db,
      `SELECT doc FROM sources WHERE name = @name COLLATE NOCASE AND name = @name ${collation}
       UNION SELECT id FROM documents WHERE current AND name = @name ${collation}
       EXCEPT SELECT doc FROM uploads`,
    )
      .pluck()
      .all({ name: reference.normalize('NFC') })
  const exact = named('COLLATE BINARY')
  if (exact.length > 0) return exact
  const atPath = documentAtPath(db, path)
  return atPath ? [atPath] : named('COLLATE NOCASE')
}

export const sourcePaths = (db: Db, doc: string) =>
  sql<string>(db, 'SELECT path FROM sources WHERE doc = ? AND path IS NOT NULL ORDER BY rowid').pluck().all(doc)

/** Rewrites the keyword indexes and empties the log, so that deleted text is in no file. */
export function scrub(db: Db): void {
  db.exec(`INSERT INTO passage_words (passage_words) VALUES ('optimize');
           INSERT INTO passage_fragments (passage_fragments) VALUES ('optimize')`)
  db.pragma('wal_checkpoint(TRUNCATE)')
}

export const hasDocuments = (db: Db, docIds: DocIds) =>
  sql(db, `SELECT 1 FROM documents WHERE current AND ${inScope('id')}`).get(scopeParameter(docIds)) !== undefined
