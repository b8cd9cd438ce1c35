import { termsOf } from '../language/terms'
import type { Db, DocIds } from '../store/connection'
import { matchTerms } from '../store/passages'
import type { Query } from './query'

const CANDIDATES = 200
const MAX_TERMS = 200
const FRAGMENT_WEIGHT = 0.35
const SUBJECT_WEIGHT = 0.5

/** BM25 scores by passage, over whole words and over fragments. */
export function keywordScores(db: Db, query: Query, docIds: DocIds): Map<number, number> {
  const scores = new Map<number, number>()
  for (const [text, weight] of [
    [query.question, 1],
    [query.subject, SUBJECT_WEIGHT],
  ] as const) {
    const terms = termsOf(text)
    for (const [kind, share] of [
      ['words', 1],
      ['fragments', FRAGMENT_WEIGHT],
    ] as const) {
      for (const { id, score } of matchTerms(
        db,
        kind,
        [...new Set(terms[kind])].slice(0, MAX_TERMS),
        docIds,
        CANDIDATES,
      )) {
        scores.set(id, (scores.get(id) ?? 0) + weight * share * score)
      }
    }
  }
  return scores
}
