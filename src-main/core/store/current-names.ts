import type { Answer } from '../../contract/answer'
import type { Citation, Span } from '../../contract/document'
import { type Db, sql } from './connection'

// A saved citation holds the name that its document had then.

/** An earlier version goes by the name of the latest. Undefined if the library holds neither. */
const nameOf = (db: Db, id: string) =>
  sql<string>(
    db,
    `SELECT coalesce((SELECT name FROM successions JOIN documents n ON n.id = newer WHERE older = d.id AND NOT d.current), d.name)
     FROM documents d WHERE d.id = ?`,
  )
    .pluck()
    .get(id)

/** Under its document's present name, or marked as from one that has been removed. */
export function asOfNow<S extends Span>(db: Db, span: S): S & Pick<Citation, 'removed'> {
  const doc = nameOf(db, span.docId)
  return doc === undefined ? { ...span, removed: true } : { ...span, doc }
}

export const answerAsOfNow = (db: Db, answer: Answer): Answer => ({
  ...answer,
  citations: answer.citations.map((citation) => asOfNow(db, citation)),
  nearest: answer.nearest.map((span) => asOfNow(db, span)).filter(({ removed }) => !removed),
})
