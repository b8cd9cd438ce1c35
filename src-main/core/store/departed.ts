import type { Kept } from '../../contract/library'
import { type Db, sql } from './connection'

// Documents that have left the library, and of which something remains: a copy, a quote or a name.

const KEPT = 'NOT current AND id NOT IN (SELECT doc FROM rebuilding)'

/** The copies that are kept so that citations still open, and versions can be compared. */
export const listKept = (db: Db) =>
  sql<Kept>(db, `SELECT id AS docId, name AS doc, bytes FROM documents WHERE ${KEPT} ORDER BY name, added_at`).all()

/** A chat, a table or a note cites it, or it is a recent version of a watched file that is still in the library. */
const IS_WANTED = `(EXISTS (SELECT 1 FROM citations WHERE doc = d.id)
  OR EXISTS (SELECT 1 FROM table_cells WHERE doc = d.id)
  OR EXISTS (SELECT 1 FROM table_cells WHERE edit_doc = d.id)
  OR EXISTS (SELECT 1 FROM note_documents WHERE doc = d.id)
  OR EXISTS (SELECT 1 FROM successions JOIN documents n ON n.id = newer
             WHERE older = d.id AND is_kept AND (n.current OR n.id IN (SELECT doc FROM rebuilding))))`

export const isWanted = (db: Db, id: string) =>
  sql(db, `SELECT 1 FROM documents d WHERE id = ? AND ${IS_WANTED}`).get(id) !== undefined

export const keptForNothing = (db: Db) =>
  sql<string>(db, `SELECT id FROM documents d WHERE ${KEPT} AND NOT ${IS_WANTED}`).pluck().all()

export type Trace = { id: string; name: string; path: string | null }

/** With `everywhere`, also those of which no copy is left. */
export const tracesOf = (db: Db, everywhere: boolean) =>
  sql<Trace>(
    db,
    `SELECT id, d.name, path FROM documents d LEFT JOIN absences ON doc = id WHERE NOT current
     UNION SELECT doc, name, path FROM absences WHERE @everywhere
     UNION SELECT doc, span ->> 'doc', NULL FROM citations WHERE @everywhere AND doc NOT IN (SELECT id FROM documents)
     UNION SELECT highlight ->> 'docId', highlight ->> 'doc', NULL FROM notes
       WHERE @everywhere AND highlight ->> 'docId' NOT IN (SELECT id FROM documents)`,
  ).all({ everywhere: Number(everywhere) })
