import { textWeight } from '../language/scripts'
import { findPassages } from '../search/find-passages'
import type { Query } from '../search/query'
import { type RankedLine, rankLines } from '../search/rank-lines'
import { keyOf, type Source } from '../search/sources'
import type { Db, DocIds } from '../store/connection'
import { estimateTokens } from './budget'
import { essentialsOf, referencesOf } from './surroundings'
import type { Turn } from './turn'

const PASSAGES = { least: 4, tokensEach: 200 }
/** A quotation is meant to be read at a glance. See `textWeight`. */
const QUOTATION_WEIGHT = 480
/** A second line is quoted when its score is this close to the best. */
const CLOSE_SECOND = 3
/** Only the leading lines bring their definitions and cross-references. */
const LINES_WITH_REFERENCES = 2

export type Given = Source & { relevance: number }

export type Evidence = {
  /** The lines to quote when there is no written answer. Empty if nothing matched at all. */
  best: Source[]
  /** The lines for the model, in the order of their documents. */
  given: Given[]
  /** Above 0, the documents more likely answer the question than not. */
  confidence: number
}

function quotable([first, ...rest]: readonly RankedLine[]): Source[] {
  if (!first) return []
  const [second] = rest
  const isClose = second && first.score - second.score < CLOSE_SECOND && second.text !== first.text
  return isClose && textWeight(first.text + second.text) <= QUOTATION_WEIGHT ? [first, second] : [first]
}

function fill(db: Db, ranked: readonly RankedLine[], budget: number): Given[] {
  const given = new Map<string, Given>()
  let spent = 0
  const add = (lines: readonly Source[], relevance: number) => {
    const fresh = lines.filter((line) => !given.has(keyOf(line)))
    const cost = fresh.reduce((sum, line) => sum + estimateTokens(line.text), 0)
    if (given.size > 0 && spent + cost > budget) return
    spent += cost
    for (const line of fresh)
      given.set(keyOf(line), { ...line, relevance: line === lines[0] ? relevance : relevance / 2 })
  }
  for (const [rank, line] of ranked.entries()) {
    add([line, ...essentialsOf(db, line)], 1 / (rank + 1))
    if (rank < LINES_WITH_REFERENCES) for (const reference of referencesOf(db, line)) add([reference], 0)
  }
  return [...Map.groupBy(given.values(), (line) => line.docId).values()].flatMap((lines) =>
    lines.sort((a, b) => a.n - b.n),
  )
}

function confidenceIn([first]: readonly RankedLine[]): number {
  if (!first) return Number.NEGATIVE_INFINITY
  return first.hit.logit ?? 20 * (first.covered - 0.4)
}

/** Searches one scope, and picks the lines that are worth `budget` tokens of a model's time. */
export async function gatherEvidence(turn: Turn, query: Query, docIds: DocIds, budget: number): Promise<Evidence> {
  const { services, signal } = turn
  const passages = Math.max(PASSAGES.least, Math.ceil(budget / PASSAGES.tokensEach))
  const search = await findPassages(services, query, docIds, passages, signal)
  turn.notices.push(...search.notices)
  const ranked = await rankLines(services.db, query, search, signal)
  return { best: quotable(ranked), given: fill(services.db, ranked, budget), confidence: confidenceIn(ranked) }
}
