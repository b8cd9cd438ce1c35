import type { PassageScope } from '../store/catalogue'
import type { Db } from '../store/connection'
import { areAllCommon, matchTerms } from '../store/keyword-index'
import { getPassages } from '../store/passages'
import { squeeze } from '../text/language/fold'
import { synonymsOf } from '../text/language/synonyms'
import { keywordsOf, phrasesOf, termsOf } from '../text/language/terms'
import type { Query } from './query'

const CANDIDATES = 200
const MAX_TERMS = 200
const KIND_WEIGHTS = { words: 1, fragments: 0.25 }
/** In Chinese a fragment is one character, which is often a word in itself. */
const CHINESE_KIND_WEIGHTS = { words: 1, fragments: 0.6 }
const PART_WEIGHTS = { topic: 1, subject: 0.5, aside: 0.2, synonyms: 0.3 }

/** BM25 scores by passage, over whole words and over fragments. */
export function keywordScores(db: Db, query: Query, scope: PassageScope): Map<number, number> {
  const scores = new Map<number, number>()
  const kindWeights = query.language === 'chinese' ? CHINESE_KIND_WEIGHTS : KIND_WEIGHTS
  const synonyms = keywordsOf(query.topic)
    .flatMap(synonymsOf)
    .map(({ text }) => text)
    .join(', ')
  for (const part of ['topic', 'subject', 'aside', 'synonyms'] as const) {
    const terms = part === 'synonyms' ? { ...termsOf(synonyms), fragments: [] } : termsOf(query[part])
    for (const kind of ['words', 'fragments'] as const) {
      const sought = [...new Set(terms[kind])].slice(0, MAX_TERMS)
      // Common words that count for little would take most of a large library's time.
      if ((part === 'aside' || part === 'synonyms') && areAllCommon(db, kind, sought, scope)) continue
      for (const { id, score } of matchTerms(db, kind, sought, scope, CANDIDATES)) {
        scores.set(id, (scores.get(id) ?? 0) + PART_WEIGHTS[part] * kindWeights[kind] * score)
      }
    }
  }
  return scores
}

/** For each passage that holds any of the query's exact phrases, the share of them that it holds. */
export function exactShares(db: Db, { exact }: Query, scope: PassageScope): Map<number, number> {
  const shares = new Map<number, number>()
  for (const phrase of exact) {
    const candidates = matchTerms(db, 'words', phrasesOf(phrase), scope, CANDIDATES).map(({ id }) => id)
    for (const { id } of getPassages(db, candidates).filter(({ text }) => squeeze(text).includes(squeeze(phrase)))) {
      shares.set(id, (shares.get(id) ?? 0) + 1 / exact.length)
    }
  }
  return shares
}
