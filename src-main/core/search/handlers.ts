import { matchesIn } from '../language/match'
import { resolveScope } from '../library/scope'
import { spanOf } from '../library/spans'
import type { Handlers } from '../services'
import { buildQuery } from './query'

export const searchHandlers = {
  async search(services, { text, history, top, ...scope }, { signal }) {
    const { db, indexer } = services
    const docIds = resolveScope(db, scope)
    const query = buildQuery(db, docIds, text, history)
    const { findPassages } = await import('./find-passages')
    const { hits, notices } = await indexer.givingWayTo(findPassages(services, query, docIds, top, signal))
    return {
      hits: hits.map((hit) => {
        const span = spanOf(db, hit)
        return { ...span, score: hit.score, matches: matchesIn(span.quote, query.question) }
      }),
      query: query.text,
      notices,
    }
  },
} satisfies Partial<Handlers>
