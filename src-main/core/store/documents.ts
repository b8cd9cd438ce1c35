import { type Format, Paper } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import type { Notice } from '../../contract/notice'
import { notice } from '../../contract/notice'
import { isUpload } from './agent-sessions'
import { type Db, sql } from './connection'
import { savedNotice } from './saved-notices'
import { sourceAt } from './sources'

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
  warnings: Notice[]
  paper: Paper | null
  current: boolean
  /** The name is the user's own, and not the file's. */
  named: boolean
  /** OCR of some pages was put off, so that the rest could be searched sooner. */
  picturesWaiting: boolean
  readerVersion: number
  analysisVersion: number
  /** Above `readerVersion` if a later reader could not read the file, as for want of its password. */
  readerTried: number
  firstPassage: number
  passageCount: number
  englishCount: number
}

export type NewDocument = Omit<DocumentRecord, 'current' | 'named' | 'firstPassage' | 'passageCount' | 'englishCount'>

type Flag = 'current' | 'named' | 'encodingChosen' | 'picturesWaiting'
export type DocumentRow = Omit<DocumentRecord, 'warnings' | 'paper' | Flag> &
  Record<Flag, number> & { warnings: string; paper: string | null }

export const DOCUMENT_COLUMNS = `id, name, title, format, encoding, encoding_chosen AS encodingChosen, bytes,
  page_count AS pageCount, line_count AS lineCount, warnings, paper, current, named, pictures_waiting AS picturesWaiting,
  reader_version AS readerVersion, analysis_version AS analysisVersion, reader_tried AS readerTried,
  first_passage AS firstPassage, passage_count AS passageCount, english_count AS englishCount`

export const fromRow = <R extends DocumentRow>(row: R) => ({
  ...row,
  warnings: (JSON.parse(row.warnings) as unknown[]).map(savedNotice),
  paper: Paper.safeParse(JSON.parse(row.paper ?? 'null')).data ?? null,
  current: row.current === 1,
  named: row.named === 1,
  encodingChosen: row.encodingChosen === 1,
  picturesWaiting: row.picturesWaiting === 1,
})

function deleteIndex(db: Db, id: string): void {
  for (const table of ['passages', 'vector_counts']) sql(db, `DELETE FROM ${table} WHERE doc = ?`).run(id)
  sql(db, 'UPDATE documents SET passage_count = 0, english_count = 0 WHERE id = ?').run(id)
}

/** Saves a reading of the file. An earlier reading's text and index go; its paths, collections and tables stay. */
export function saveDocument(db: Db, record: NewDocument): void {
  deleteIndex(db, record.id)
  for (const table of ['definitions', 'lines', 'blocks', 'pages'])
    sql(db, `DELETE FROM ${table} WHERE doc = ?`).run(record.id)
  sql(
    db,
    `INSERT INTO documents
     VALUES (@id, @name, @title, @format, @encoding, @encodingChosen, @bytes, @pageCount, @lineCount, @warnings, 1,
       @now, @picturesWaiting, 0, 0, 0, 0, @readerVersion, @analysisVersion, @readerTried, @paper)
     ON CONFLICT DO UPDATE SET name = @name, title = @title, format = @format, encoding = @encoding,
       encoding_chosen = @encodingChosen, bytes = @bytes, page_count = @pageCount, line_count = @lineCount, warnings = @warnings,
       current = 1, pictures_waiting = @picturesWaiting, reader_version = @readerVersion,
       analysis_version = @analysisVersion, reader_tried = @readerTried, paper = @paper`,
  ).run({
    ...record,
    encodingChosen: Number(record.encodingChosen),
    picturesWaiting: Number(record.picturesWaiting),
    warnings: JSON.stringify(record.warnings),
    paper: record.paper && JSON.stringify(record.paper),
    now: Date.now(),
  })
}

export const giveUpOnPictures = (db: Db, id: string, warnings: readonly Notice[]) =>
  void sql(db, 'UPDATE documents SET pictures_waiting = 0, warnings = ? WHERE id = ?').run(JSON.stringify(warnings), id)

export const renameDocument = (db: Db, id: string, name: string, title: string, named: boolean) =>
  void sql(db, 'UPDATE documents SET name = ?, title = ?, named = ? WHERE id = ?').run(name, title, Number(named), id)

export function getDocument(db: Db, id: string): DocumentRecord | null {
  const row = sql<DocumentRow>(db, `SELECT ${DOCUMENT_COLUMNS} FROM documents WHERE id = ?`).get(id)
  return row ? fromRow(row) : null
}

export function requireDocument(db: Db, id: string): DocumentRecord {
  const record = getDocument(db, id)
  if (record) return record
  throw new PinciteError('not_found', notice('document.removed'))
}

export const deleteDocument = (db: Db, id: string) => void sql(db, 'DELETE FROM documents WHERE id = ?').run(id)

/** Takes a document out of the library and of search. Its lines stay, for the chats that cite it. */
export function retireDocument(db: Db, id: string): void {
  deleteIndex(db, id)
  sql(db, 'DELETE FROM collections WHERE doc = ?').run(id)
  sql(db, 'UPDATE documents SET current = 0, named = 0 WHERE id = ?').run(id)
}

/** The current documents with this id, else at this path, else with this file name. */
export function findDocuments(db: Db, reference: string, path: string): string[] {
  if (getDocument(db, reference)?.current && !isUpload(db, reference)) return [reference]
  const named = (collation: string) =>
    sql<string>(
      db,
      `SELECT doc FROM sources WHERE name = @name COLLATE NOCASE AND name = @name ${collation}
       UNION SELECT id FROM documents WHERE current AND name = @name COLLATE NOCASE AND name = @name ${collation}
       EXCEPT SELECT doc FROM uploads`,
    )
      .pluck()
      .all({ name: reference.normalize('NFC') })
  const exact = named('COLLATE BINARY')
  if (exact.length > 0) return exact
  const atPath = sourceAt(db, path)
  return atPath ? [atPath.doc] : named('COLLATE NOCASE')
}

export const discardedIds = (db: Db) => sql<string>(db, 'SELECT id FROM discarded').pluck().all()

export const discard = (db: Db, id: string) => void sql(db, 'INSERT OR IGNORE INTO discarded VALUES (?)').run(id)

export const forgetDiscarded = (db: Db, id: string) => void sql(db, 'DELETE FROM discarded WHERE id = ?').run(id)

/** Every document that has a stored copy. `session` is set for another agent's upload. */
export const storedDocuments = (db: Db) =>
  sql<{ id: string; name: string; session: string | null }>(
    db,
    'SELECT id, name, session FROM documents LEFT JOIN uploads ON doc = id ORDER BY name',
  ).all()
