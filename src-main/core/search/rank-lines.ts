import type { EvidenceLine } from '../evidence/lines'
import type { Db } from '../store/connection'
import { isUnspaced } from '../text/language/detect'
import type { Hit, Search } from './find-passages'
import { lineConfidence, lineScore, type Reading } from './line-score'
import { type Candidate, candidatesIn } from './line-signals'
import type { Query } from './query'
import { setsRules } from './rules'

/** How many passages are worth reading line by line. */
export const PASSAGES_FOR_LINES = 10
/** The models read the most promising lines only, and none that is `behind` the best by more than this. */
const SHORTLIST = { embedded: 24, reranked: 14, behind: 6 }
const SHORT_TEXT_PASSAGES = 3
/** What it is worth that the question points at a line's place, or names its document. */
const BONUS = { pointedAt: 1, search: 2.5 }

export type RankedLine = EvidenceLine & {
  /** See `lineScore` and `lineConfidence`. */
  score: number
  confidence: number
  passage: Hit
  caption: string
  sharesWords: boolean
  holdsAll: boolean
}
export type Judged = { reading: Reading; candidates: Candidate[] }

const bonusOf = ({ hit }: Candidate) =>
  BONUS.pointedAt * Number(hit.isPointedAt ?? 0) + BONUS.search * (hit.parts?.bonus ?? 0)

/** A rough order, which only has to keep the answer on the shortlist. */
function promiseOf(candidate: Candidate): number {
  const { passageLogit, fused, beyondTitle, inCaption, passageCosine, lineCosine, labelAsked } = candidate.signals
  const meaning = 0.3 * passageLogit + 4 * passageCosine + 8 * lineCosine
  return meaning + 2 * fused + 3 * beyondTitle + inCaption + labelAsked + bonusOf(candidate)
}

function shortlist(
  candidates: readonly Candidate[],
  most: number,
  kept: (candidate: Candidate) => boolean,
): Candidate[] {
  const ordered = candidates.toSorted((a, b) => promiseOf(b) - promiseOf(a))
  const least = (ordered[0] ? promiseOf(ordered[0]) : 0) - SHORTLIST.behind
  return ordered.filter((one, rank) => (rank < most && promiseOf(one) > least) || kept(one))
}

function readingOf(
  query: Query,
  { hits, reranker, similarity, areRules }: Search,
  candidates: readonly Candidate[],
): Reading {
  const language = hits[0]?.language
  const isRules =
    areRules ||
    setsRules(
      hits[0]?.title ?? '',
      candidates.map(({ line }) => line.text),
    )
  if (reranker && !reranker.englishOnly && language !== query.language) return 'across'
  if (reranker && !reranker.englishOnly) return hits.length <= SHORT_TEXT_PASSAGES ? 'withinShort' : 'within'
  if (reranker && language === 'english') return isRules ? 'englishRules' : 'english'
  if (similarity.across && language !== query.language) return 'vectors'
  if (isUnspaced(query.language)) return 'unspaced'
  return isRules ? 'wordsRules' : 'words'
}

const withSignal = (candidates: readonly Candidate[], name: 'lineCosine' | 'lineLogit', values: readonly number[]) =>
  candidates.map((one, i) => ({ ...one, signals: { ...one.signals, [name]: values[i] ?? 0 } }))

/** The lines that could answer, with what the models make of them. Those of the passages in `including` are all read. */
export async function judgeLines(
  db: Db,
  query: Query,
  search: Search,
  signal: AbortSignal,
  including: readonly number[] = [],
): Promise<Judged> {
  const all = candidatesIn(db, query, search.hits)
  const reading = readingOf(query, search, all)
  const { reranker, similarity } = search
  if (reading === 'unspaced' || reading.startsWith('words')) return { reading, candidates: all }
  const isKept = ({ hit }: Candidate) => including.includes(hit.id)
  const readable = all.filter(({ hit }) => hit.language === 'english' || !reading.startsWith('english'))
  const textsOf = (candidates: readonly Candidate[]) => candidates.map(({ readAs }) => readAs)

  // A contract's name says where to look, and would match only its opening lines.
  const asked = reading === 'englishRules' ? `${query.subject} ${query.topic}`.trim() : query.text
  let candidates = shortlist(readable, SHORTLIST.embedded, isKept)
  // Elsewhere the reranker knows all that a line's vector could add.
  const compare = { englishRules: similarity.within, vectors: similarity.across }[reading as string]
  if (compare) candidates = withSignal(candidates, 'lineCosine', await compare(asked, textsOf(candidates)))
  if (!reranker || reading === 'vectors') return { reading, candidates }
  candidates = shortlist(candidates, SHORTLIST.reranked, isKept)
  const logits = await reranker.score(asked, textsOf(candidates), signal)
  return { reading, candidates: withSignal(candidates, 'lineLogit', logits) }
}

/** The likeliest answer first. */
export const rankLines = ({ reading, candidates }: Judged): RankedLine[] =>
  candidates
    .map((candidate) => ({
      ...candidate.line,
      score: lineScore(reading, candidate.signals) + bonusOf(candidate),
      confidence: lineConfidence(reading, candidate.signals) + BONUS.pointedAt * Number(candidate.hit.isPointedAt ?? 0),
      passage: candidate.hit,
      caption: candidate.caption,
      holdsAll: candidate.holdsAll,
      sharesWords: candidate.signals.beyondTitle > 0,
    }))
    .sort((a, b) => b.score - a.score)
