import type { Handlers } from '../base/calls'
import { spanOf } from '../evidence/spans'
import { resolveScope } from '../library/scope'
import { asQuestion } from '../workers/right-of-way'
import type { SearchNeeds } from './needs'

export const searchHandlers = {
  async search(needs, { text, history, top, matchingOnly: isStrict, ...scope }, { signal }) {
    const { db, config } = needs
    const docIds = resolveScope(db, scope)
    // Slow to import, so kept off the start-up path.
    const [{ buildQuery }, { findPassages }, { matchesIn }, { matchingOnly, bestLineOf }] = await Promise.all([
      import('./query'),
      import('./find-passages'),
      import('../text/language/match'),
      import('./matching'),
    ])
    const query = buildQuery(db, docIds, text, history)
    const { hits, notices } = await asQuestion(config.home, () => findPassages(needs, query, docIds, top, signal))
    const shown = isStrict ? matchingOnly(hits, query, text) : hits
    // The order weighs more than the score does, and a list's scores should still fall.
    const scores = shown.map(({ score }) => score).sort((a, b) => b - a)
    return {
      hits: shown.map((hit, rank) => {
        const span = spanOf(db, hit)
        return {
          ...span,
          score: scores[rank] ?? hit.score,
          matches: matchesIn(span.quote, query.question),
          ...(isStrict && { bestLine: bestLineOf(db, hit, text) }),
        }
      }),
      query: query.text,
      notices,
    }
  },
} satisfies Handlers<SearchNeeds>
