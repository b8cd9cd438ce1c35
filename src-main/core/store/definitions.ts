import type { Definition } from '../text/document/definitions'
import { type Db, type DocIds, inScope, scopeParameter, sql } from './connection'

export function insertDefinitions(db: Db, doc: string, definitions: readonly Definition[]): void {
  const insert = sql(db, 'INSERT INTO definitions VALUES (?, ?, ?, ?)')
  for (const { term, expansion, line } of definitions) insert.run(doc, term, expansion, line)
}

/** The document's definitions of terms that occur in the text. */
export const definitionsUsedIn = (db: Db, doc: string, text: string) =>
  sql<Definition>(db, 'SELECT term, expansion, line FROM definitions WHERE doc = ? AND instr(?, term)').all(doc, text)

/** Abbreviations of which the text may hold either form, the most widely used first. */
export const abbreviationsNear = (db: Db, docIds: DocIds, text: string) =>
  sql<{ term: string; expansion: string }>(
    db,
    `SELECT term, expansion FROM definitions
     WHERE expansion IS NOT NULL AND (instr(@text, term) OR instr(lower(@text), lower(expansion))) AND ${inScope('doc')}
     GROUP BY term, lower(expansion) ORDER BY count(*) DESC`,
  ).all({ text, ...scopeParameter(docIds) })
