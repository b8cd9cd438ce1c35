import type { IndexedPassage } from '../text/document/indexed'
import type { Passage } from '../text/document/passages'
import { type Db, sql } from './connection'
import { insertTerms } from './keyword-index'

export type StoredPassage = Passage & {
  id: number
  docId: string
  title: string
  page: number | null
  previous: number | null
  next: number | null
}

export function insertPassages(db: Db, doc: string, passages: readonly IndexedPassage[]): void {
  const insert = sql(db, 'INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)')
  const ids = passages.map(({ first, last, language, context, text }) =>
    Number(insert.run(doc, first, last, language, context, text).lastInsertRowid),
  )
  for (const kind of ['words', 'fragments'] as const)
    for (const [i, id] of ids.entries()) insertTerms(db, kind, id, passages[i]?.[kind] ?? '')
  sql(db, 'UPDATE documents SET first_passage = ?, passage_count = ?, english_count = ? WHERE id = ?').run(
    ids[0] ?? 0,
    ids.length,
    passages.filter(({ language }) => language === 'english').length,
    doc,
  )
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

/** All that ranking needs to know of many passages, which is far quicker to fetch. */
export const originsOf = (db: Db, ids: readonly number[]) =>
  sql<Pick<StoredPassage, 'id' | 'docId' | 'language'>>(
    db,
    'SELECT p.id, doc AS docId, language FROM json_each(?) AS wanted JOIN passages p ON p.id = wanted.value ORDER BY wanted.key',
  ).all(JSON.stringify(ids))

export const passagesOnPage = (db: Db, doc: string, page: number) =>
  sql<number>(
    db,
    'SELECT id FROM passages p JOIN lines l ON l.doc = p.doc AND n = first WHERE p.doc = ? AND page = ? ORDER BY first',
  )
    .pluck()
    .all(doc, page)

export const passageIds = (db: Db, doc: string) =>
  sql<number>(db, 'SELECT id FROM passages WHERE doc = ? ORDER BY first').pluck().all(doc)
