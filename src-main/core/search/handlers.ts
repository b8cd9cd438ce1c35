import { matchesIn } from '../language/match'
import { resolveScope } from '../library/scope'
import { spanOf } from '../library/spans'
import type { Handlers } from '../services'
import { asQuestion } from '../workers/right-of-way'
import { buildQuery } from './query'

export const searchHandlers = {
  async search(services, { text, history, top, ...scope }, { signal }) {
    const { db, config } = services
    const docIds = resolveScope(db, scope)
    const query = buildQuery(db, docIds, text, history)
    const { hits, notices } = await asQuestion(config.home, async () =>
      (await import('./find-passages')).findPassages(services, query, docIds, top, signal),
    )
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
