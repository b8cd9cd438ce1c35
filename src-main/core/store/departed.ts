import type { Kept } from '../../contract/library'
import { type Db, sql } from './connection'

// Documents that have left the library, and of which something remains: a copy, a quote or a name.

const KEPT = 'NOT current AND id NOT IN (SELECT doc FROM rebuilding)'

/** The copies that are kept so that citations still open. */
export const listKept = (db: Db) =>
  sql<Kept>(db, `SELECT id AS docId, name AS doc, bytes FROM documents WHERE ${KEPT} ORDER BY name, added_at`).all()

export const keptForNothing = (db: Db) =>
  sql<string>(
    db,
    `SELECT id FROM documents WHERE ${KEPT} AND NOT EXISTS (SELECT 1 FROM citations WHERE doc = id)
       AND NOT EXISTS (SELECT 1 FROM table_cells WHERE doc = id)`,
  )
    .pluck()
    .all()

export type Trace = { id: string; name: string; path: string | null }

/** With `everywhere`, also those of which no copy is left. */
export const tracesOf = (db: Db, everywhere: boolean) =>
  sql<Trace>(
    db,
    `SELECT id, d.name, path FROM documents d LEFT JOIN absences ON doc = id WHERE NOT current
     UNION SELECT doc, name, path FROM absences WHERE @everywhere
     UNION SELECT doc, span ->> 'doc', NULL FROM citations WHERE @everywhere AND doc NOT IN (SELECT id FROM documents)`,
  ).all({ everywhere: Number(everywhere) })
