import type { Scope } from '../../contract/library'
import type { Note } from '../../contract/note'
import { resolveScope } from '../library/scope'
import type { Db } from '../store/connection'
import { allNotes } from '../store/notes'
import { fold } from '../text/language/fold'

const wordsOf = ({ text, highlight, kept }: Note) =>
  fold([text, highlight?.selected.text, highlight?.doc, kept?.question, kept?.answer.answer].join(' '))

/** Highlights by document and in reading order, and then kept answers. */
function inReadingOrder({ highlight: a }: Note, { highlight: b }: Note): number {
  if (!a || !b) return Number(!a) - Number(!b)
  return a.doc.localeCompare(b.doc) || a.docId.localeCompare(b.docId) || a.lines[0] - b.lines[0]
}

export function listNotes(db: Db, { text, ...scope }: Scope & { text: string }): Note[] {
  const inScope = resolveScope(db, scope)
  const docIds = inScope && new Set(inScope)
  const words = fold(text).split(/\s+/)
  return allNotes(db)
    .filter((note) => !docIds || note.docIds.some((id) => docIds.has(id)))
    .filter((note) => words.every((word) => wordsOf(note).includes(word)))
    .sort(inReadingOrder)
}
