import type { Colour, Note } from '../../contract/note'
import { type Db, sql, transaction } from './connection'
import { answerAsOfNow, asOfNow } from './current-names'
import { parseWithNotices } from './saved-notices'

type NoteRow = Pick<Note, 'id' | 'colour' | 'text' | 'createdAt'> & {
  highlight: string | null
  kept: string | null
  docIds: string
}
export type NewNote = Pick<Note, 'colour' | 'text' | 'highlight' | 'kept'>

const LATEST_VERSION = `iif(EXISTS (SELECT 1 FROM documents d WHERE d.id = doc AND current), doc,
  coalesce((SELECT newer FROM successions WHERE older = doc), doc))`
const NOTES = `SELECT id, colour, text, created_at AS createdAt, highlight, kept,
  (SELECT json_group_array(DISTINCT ${LATEST_VERSION}) FROM note_documents WHERE note = notes.id) AS docIds FROM notes`

function toNote(db: Db, row: NoteRow): Note {
  const kept: Note['kept'] = parseWithNotices(row.kept ?? 'null')
  return {
    ...row,
    highlight: row.highlight === null ? null : asOfNow(db, JSON.parse(row.highlight)),
    kept: kept && { ...kept, answer: answerAsOfNow(db, kept.answer) },
    docIds: JSON.parse(row.docIds),
  }
}

export function insertNote(db: Db, { colour, text, highlight, kept }: NewNote): number {
  const cited = [...(highlight ? [highlight] : []), ...(kept?.answer.citations ?? []), ...(kept?.answer.nearest ?? [])]
  return transaction(db, () => {
    const { lastInsertRowid: id } = sql(db, 'INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?)').run(
      colour,
      text,
      Date.now(),
      highlight && JSON.stringify(highlight),
      kept && JSON.stringify(kept),
    )
    for (const { docId } of cited) sql(db, 'INSERT OR IGNORE INTO note_documents VALUES (?, ?)').run(docId, id)
    return Number(id)
  })
}

export function getNote(db: Db, id: number): Note | null {
  const row = sql<NoteRow>(db, `${NOTES} WHERE id = ?`).get(id)
  return row ? toNote(db, row) : null
}

export const allNotes = (db: Db) =>
  sql<NoteRow>(db, `${NOTES} ORDER BY id`)
    .all()
    .map((row) => toNote(db, row))

/** Those made on a document or on an earlier version of it. */
export const notesOn = (db: Db, doc: string) =>
  sql<NoteRow>(
    db,
    `${NOTES} WHERE id IN (SELECT note FROM note_documents
       WHERE doc IN (SELECT @doc UNION SELECT older FROM successions WHERE newer = @doc)) ORDER BY id`,
  )
    .all({ doc })
    .map((row) => toNote(db, row))

export const changeNote = (db: Db, id: number, colour: Colour | undefined, text: string | undefined) =>
  void sql(db, 'UPDATE notes SET colour = coalesce(?, colour), text = coalesce(?, text) WHERE id = ?').run(
    colour ?? null,
    text ?? null,
    id,
  )

export const deleteNote = (db: Db, id: number) => void sql(db, 'DELETE FROM notes WHERE id = ?').run(id)

export const deleteNotesCiting = (db: Db, doc: string) =>
  void sql(db, 'DELETE FROM notes WHERE id IN (SELECT note FROM note_documents WHERE doc = ?)').run(doc)
