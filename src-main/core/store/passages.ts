import type { Passage } from '../document/passages'
import type { Terms } from '../language/terms'
import { type Db, type DocIds, passageInScope, scopeParameter, sql } from './connection'

export type StoredPassage = Passage & {
  id: number
  docId: string
  title: string
  page: number | null
  previous: number | null
  next: number | null
}

export type Ranked = { id: number; score: number }

const TABLES = { words: 'passage_words', fragments: 'passage_fragments' } as const

export function insertPassage(db: Db, doc: string, passage: Passage, terms: Terms): void {
  const { lastInsertRowid } = sql(
    db,
    'INSERT INTO passages VALUES (NULL, @doc, @first, @last, @language, @context, @text)',
  ).run({ doc, ...passage })
  for (const kind of ['words', 'fragments'] as const) {
    if (terms[kind].length === 0) continue
    sql(db, `INSERT INTO ${TABLES[kind]} (rowid, terms) VALUES (?, ?)`).run(lastInsertRowid, terms[kind].join(' '))
  }
}

/** In the order of `ids`, without any that has been deleted meanwhile. */
export function getPassages(db: Db, ids: readonly number[]): StoredPassage[] {
  return sql<StoredPassage>(
    db,
    `SELECT p.id, doc AS docId, title, first, last, language, context, text,
       (SELECT page FROM lines WHERE doc = p.doc AND n = p.first) AS page,
       (SELECT id FROM passages WHERE doc = p.doc AND first < p.first ORDER BY first DESC) AS previous,
       (SELECT id FROM passages WHERE doc = p.doc AND first > p.first ORDER BY first) AS next
     FROM json_each(?) AS wanted JOIN passages p ON p.id = wanted.value JOIN documents d ON d.id = doc
     ORDER BY wanted.key`,
  ).all(JSON.stringify(ids))
}

/** Quoted, so that nothing a user types is read as query syntax. */
const phrase = (term: string) => `"${term.replaceAll('"', '""')}"`

/** The passages that hold any of the terms, best BM25 score first. A term with spaces is a phrase. */
export function matchTerms(
  db: Db,
  kind: keyof Terms,
  terms: readonly string[],
  docIds: DocIds,
  limit: number,
): Ranked[] {
  if (terms.length === 0) return []
  const table = TABLES[kind]

  return sql<Ranked>(
    db,
    `SELECT rowid AS id, -bm25(${table}) AS score FROM ${table} WHERE ${table} MATCH @query AND ${passageInScope('+rowid', docIds)}
     ORDER BY score DESC LIMIT @limit`,
  ).all({ query: terms.map(phrase).join(' OR '), limit, ...scopeParameter(docIds) })
}

/** How many passages of the library hold the term. */
export function termFrequency(db: Db, kind: keyof Terms, term: string): number {
  const table = TABLES[kind]
  return sql<number>(db, `SELECT count(*) FROM ${table} WHERE ${table} MATCH ?`).pluck().get(phrase(term)) ?? 0
}

export const countPassages = (db: Db) => sql<number>(db, 'SELECT count(*) FROM passages').pluck().get() ?? 0

/** How many passages of each document hold the phrase, most first. */
export const passagesHolding = (db: Db, words: string) =>
  sql<{ docId: string; passages: number }>(
    db,
    `SELECT doc AS docId, count(*) AS passages FROM passage_words JOIN passages ON id = passage_words.rowid
     WHERE passage_words MATCH ? GROUP BY doc ORDER BY passages DESC`,
  ).all(phrase(words))

export const passagesOnPage = (db: Db, doc: string, page: number) =>
  sql<number>(
    db,
    'SELECT id FROM passages p JOIN lines l ON l.doc = p.doc AND n = first WHERE p.doc = ? AND page = ? ORDER BY first',
  )
    .pluck()
    .all(doc, page)

export const passageIds = (db: Db, doc: string) =>
  sql<number>(db, 'SELECT id FROM passages WHERE doc = ? ORDER BY first').pluck().all(doc)
