import { coverage, distinct, termSetOf } from '../language/match'
import { keywordsOf } from '../language/terms'
import type { Db } from '../store/connection'
import type { Hit, Search } from './find-passages'
import type { Query } from './query'
import { rarityIn } from './rarity'
import { loadSources, type Source } from './sources'

const MAX_RERANKED_LINES = 30

export type RankedLine = Source & { hit: Hit; score: number; logit: number | null; covered: number }

/** The lines of the leading passages, the likeliest answer first. */
export async function rankLines(
  db: Db,
  query: Query,
  { hits, reranker }: Search,
  signal: AbortSignal,
): Promise<RankedLine[]> {
  const keywords = distinct(keywordsOf(query.question)).map(rarityIn(db))
  const lines = hits.flatMap((hit) => {
    const around = termSetOf(`${hit.title} ${hit.context} ${hit.text}`)
    return loadSources(db, hit, hit.first, hit.last)
      .filter((line) => line.kind !== 'heading')
      .map((line) => {
        const covered = coverage(keywords, [termSetOf(line.text), 1], [around, 0.4])
        return { ...line, hit, covered, logit: null as number | null, score: 10 * covered + 3 * hit.score }
      })
  })
  lines.sort((a, b) => b.score - a.score)
  if (!reranker || hits[0]?.language !== 'english') return lines
  const readable = lines.filter((line) => line.hit.language === 'english').slice(0, MAX_RERANKED_LINES)
  const logits = await reranker(
    query.text,
    readable.map((line) => line.text),
    signal,
  )
  return readable
    .map((line, i) => ({
      ...line,
      logit: logits[i] ?? 0,
      score: (logits[i] ?? 0) + 0.5 * (line.hit.logit ?? 0) + 0.3 * line.score,
    }))
    .sort((a, b) => b.score - a.score)
}
