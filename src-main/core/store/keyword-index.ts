import type { Terms } from '../text/language/terms'
import type { PassageScope } from './catalogue'
import { type Db, type Ranked, sql } from './connection'

type Kind = keyof Terms

const TABLES = { words: 'passage_words', fragments: 'passage_fragments' } as const
/** Up to this many passages, every one that holds a term is scored. */
const SCORED_IN_FULL = 30_000
/** In a larger scope, about this many are: those that hold the rarest terms. */
const SCORED = { least: 8000, share: 0.01 }
/** Where all terms are common, they are counted this many times further to find the rarest. */
const FURTHER = 12

const IN_SCOPE = `rowid BETWEEN @first AND @last AND substr(@mask, rowid + 1, 1) = x'01'`
/** FTS5 skips to a row only if it is given as an integer. */
const parameters = ({ first, last, mask }: PassageScope) => ({ first: BigInt(first), last: BigInt(last), mask })

/** Quoted, so that nothing a user types is read as query syntax. */
const phrase = (term: string) => `"${term.replaceAll('"', '""').replaceAll('\0', ' ')}"`
const anyOf = (terms: readonly string[]) => `(${terms.map(phrase).join(' OR ')})`

export function insertTerms(db: Db, kind: Kind, passage: number, terms: string): void {
  if (terms) sql(db, `INSERT INTO ${TABLES[kind]} (rowid, terms) VALUES (?, ?)`).run(passage, terms)
}

/** How many passages of the library hold any of the terms, counting no further than `most`. A term with spaces is a phrase. */
export const termFrequency = (db: Db, kind: Kind, terms: readonly string[], most = -1) =>
  sql<number>(db, `SELECT count(*) FROM (SELECT 1 FROM ${TABLES[kind]} WHERE terms MATCH ? LIMIT ?)`)
    .pluck()
    .get(anyOf(terms), BigInt(most)) ?? 0

export const frequencyWithin = (db: Db, phrases: readonly string[], scope: PassageScope) =>
  sql<number>(db, `SELECT count(*) FROM passage_words WHERE terms MATCH @query AND ${IN_SCOPE}`)
    .pluck()
    .get({ query: anyOf(phrases), ...parameters(scope) }) ?? 0

/** How many passages of each document hold any of the phrases, most first. */
export const passagesHolding = (db: Db, phrases: readonly string[]) =>
  sql<{ docId: string; passages: number }>(
    db,
    `SELECT doc AS docId, count(*) AS passages FROM passage_words JOIN passages ON id = passage_words.rowid
     WHERE passage_words MATCH ? GROUP BY doc ORDER BY passages DESC`,
  ).all(anyOf(phrases))

function ranked(db: Db, kind: Kind, query: string, scope: PassageScope, limit: number): Ranked[] {
  const table = TABLES[kind]
  return sql<Ranked>(
    db,
    `SELECT rowid AS id, -bm25(${table}) AS score FROM ${table} WHERE ${table} MATCH @query AND ${IN_SCOPE}
     ORDER BY score DESC LIMIT @limit`,
  ).all({ query, limit, ...parameters(scope) })
}

/** The rarest terms, as many as `budget` passages hold and at least one, and the rest. */
function byRarity(db: Db, kind: Kind, terms: readonly string[], budget: number) {
  const countingUpTo = (most: number) =>
    terms
      .map((term) => ({ term, passages: termFrequency(db, kind, [term], most) }))
      .filter(({ passages }) => passages > 0)
      .sort((a, b) => a.passages - b.passages)
  const roughly = countingUpTo(budget + 1)
  const counted = roughly.every(({ passages }) => passages > budget) ? countingUpTo(FURTHER * budget) : roughly
  const [rare, common]: [string[], string[]] = [[], []]
  let spent = 0
  for (const { term, passages } of counted) {
    spent += passages
    if (rare.length === 0 || spent <= budget) rare.push(term)
    else common.push(term)
  }
  return { rare, common }
}

const budgetFor = ({ size }: PassageScope) => Math.ceil(Math.max(SCORED.least, SCORED.share * size))

/** The scope is large, and each of the terms that it holds is in too many passages to be scored quickly. */
export function areAllCommon(db: Db, kind: Kind, terms: readonly string[], scope: PassageScope): boolean {
  if (scope.size <= SCORED_IN_FULL) return false
  const budget = budgetFor(scope)
  return terms.every((term) => [0, budget + 1].includes(termFrequency(db, kind, [term], budget + 1)))
}

/** The passages that hold any of the terms, best BM25 score first. */
export function matchTerms(db: Db, kind: Kind, terms: readonly string[], scope: PassageScope, limit: number): Ranked[] {
  if (terms.length === 0 || scope.size === 0) return []
  if (scope.size <= SCORED_IN_FULL || terms.length === 1) return ranked(db, kind, anyOf(terms), scope, limit)
  const { rare, common } = byRarity(db, kind, terms, budgetFor(scope))
  if (rare.length === 0) return []
  // A common term adds to the score of a passage that holds a rare one, but by itself brings in no other.
  const queries = [anyOf(rare), ...(common.length > 0 ? [`${anyOf(rare)} AND ${anyOf(common)}`] : [])]
  const scores = new Map(
    queries.flatMap((query) => ranked(db, kind, query, scope, limit).map(({ id, score }) => [id, score] as const)),
  )
  const others =
    scores.size < limit ? matchTerms(db, kind, common, scope, limit).filter(({ id }) => !scores.has(id)) : []
  return [...Array.from(scores, ([id, score]) => ({ id, score })), ...others]
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
}
