import type { Reranker } from '../models/ports'
import type { Query } from './query'
import { type Judged, rankLines } from './rank-lines'
import { inFull } from './rerank'

/** An extract can miss the answer. So before "not found" rests on one, the best line's passage is read whole. */
export async function withSecondLook(
  judged: Judged,
  query: Query,
  reranker: Reranker | null,
  signal: AbortSignal,
): Promise<Judged> {
  const [best] = rankLines(judged)
  if (!reranker || !best?.passage.isSkimmed || best.confidence >= 0) return judged
  const [passageLogit = 0] = await reranker.score(query.text, [inFull(best.passage)], signal)
  const candidates = judged.candidates.map((one) =>
    one.hit.id === best.passage.id ? { ...one, signals: { ...one.signals, passageLogit } } : one,
  )
  return { ...judged, candidates }
}
