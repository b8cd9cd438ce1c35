import type { Reranker } from '../models/ports'
import type { Hit } from './find-passages'
import { extractFor } from './passage-extract'
import type { Query } from './query'

export const RERANKED = 16
/** How many of the reranker's logits the whole range of the fused score is worth. */
const FUSED_WEIGHT = 6
/** Up to this many passages are read whole, as they were when the lines' weights were fitted. */
const FEW_PASSAGES = 8
/** Skimming more than this finds no more answers. */
const MOST_SKIMMED = 10
/** If one of the first few passages has this logit, it plainly answers, and the rest are not read. */
const EARLY_END = { after: 4, logit: 5 }

const withContext = ({ title, context }: Hit, text: string) => [title, context, text].filter(Boolean).join('. ')
export const inFull = (hit: Hit) => withContext(hit, hit.text)
const meritOf = (hit: Hit) => (hit.logit ?? 0) + FUSED_WEIGHT * hit.score

/** Enough to weigh the passages whose lines are read next. Logits are of the first passages, and may be fewer. */
async function skim(hits: readonly Hit[], query: Query, reranker: Reranker, signal: AbortSignal): Promise<number[]> {
  const score = (some: readonly Hit[]) =>
    reranker.score(
      query.text,
      some.map((hit) => withContext(hit, extractFor(query.text, hit.text))),
      signal,
    )
  const first = await score(hits.slice(0, EARLY_END.after))
  if (Math.max(...first) >= EARLY_END.logit) return first
  return [...first, ...(await score(hits.slice(EARLY_END.after, MOST_SKIMMED)))]
}

/** Reorders the leading passages that the reranker reads among themselves. The others keep their places. */
export async function rerank(
  hits: readonly Hit[],
  query: Query,
  reranker: Reranker,
  signal: AbortSignal,
  { including, isForLines }: { including: readonly number[]; isForLines: boolean },
): Promise<Hit[]> {
  const readable = hits
    .filter((hit) => !reranker.englishOnly || hit.language === 'english')
    .filter(({ id }, rank) => rank < RERANKED || including.includes(id))
  const maySkim = isForLines && reranker.englishOnly && including.length === 0 && readable.length > FEW_PASSAGES
  const logits = maySkim
    ? await skim(readable, query, reranker, signal)
    : await reranker.score(query.text, readable.map(inFull), signal)
  const read = logits.flatMap((logit, i) => (readable[i] ? { ...readable[i], logit, isSkimmed: maySkim } : []))
  const reordered = read.sort((a, b) => meritOf(b) - meritOf(a))
  // Scores stay in their places, so that they fall with the rank.
  return hits.map((hit) => ({ ...(reordered[readable.indexOf(hit)] ?? hit), score: hit.score }))
}
