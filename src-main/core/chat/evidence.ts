import { type EvidenceLine, keyOf } from '../evidence/lines'
import { essentialsOf, linesAt, referencesOf } from '../evidence/surroundings'
import { findPassages, rankingOf } from '../search/find-passages'
import type { Query } from '../search/query'
import { type RankedLine, rankLines } from '../search/rank-lines'
import type { Db, DocIds } from '../store/connection'
import { textWeight } from '../text/language/scripts'
import type { Asking } from './asking'
import { type Budget, estimateTokens } from './budget'

const PASSAGES = { least: 4, tokensEach: 200 }
/** A quotation is read at a glance. A runner-up joins it only if it is at least a tenth as likely as the best line. */
const QUOTATION = { maxLines: 3, maxWeight: 480, scoreGap: 2.3 }
/** Only the leading lines bring their definitions and cross-references. */
const LINES_WITH_REFERENCES = 2

export type Given = EvidenceLine & { relevance: number }

export type Evidence = {
  /** The lines to quote when there is no written answer. Empty if nothing matched at all. */
  best: EvidenceLine[]
  /** How many more lines deserved quoting than there is room for. */
  unquoted?: number
  /** The lines for the model, in the order of their documents. */
  given: Given[]
  /** Above 0, the documents more likely answer the question than not. */
  confidence: number
}

const unique = <S extends EvidenceLine>(lines: readonly S[]) => [
  ...new Map(lines.map((line) => [keyOf(line), line])).values(),
]

function quotable(db: Db, ranked: readonly RankedLine[]): EvidenceLine[] {
  const chosen: EvidenceLine[] = []
  for (const line of ranked.slice(0, QUOTATION.maxLines)) {
    const isClose =
      (ranked[0]?.score ?? 0) - line.score < QUOTATION.scoreGap && !chosen.some(({ text }) => text === line.text)
    const fits = textWeight([...chosen, line].map(({ text }) => text).join(' ')) <= QUOTATION.maxWeight
    if (chosen.length === 0 || (isClose && fits)) chosen.push(line)
  }
  // A row or a list item cannot be read without its header or lead-in.
  return unique(chosen.flatMap((line) => [...linesAt(db, line, line.needs), line]))
}

function fill(db: Db, ranked: readonly RankedLine[], budget: Budget): Given[] {
  const given = new Map<string, Given>()
  let spent = 0
  const add = (lines: readonly EvidenceLine[], relevance: number) => {
    const fresh = lines.filter((line) => !given.has(keyOf(line)))
    const cost = fresh.reduce((sum, line) => sum + estimateTokens(line.text), 0)
    if (given.size > 0 && spent + cost > budget.tokens) return
    spent += cost
    for (const line of fresh)
      given.set(keyOf(line), { ...line, relevance: line === lines[0] ? relevance : relevance / 2 })
  }
  const likely = ranked.filter(({ score }) => (ranked[0]?.score ?? 0) - score < budget.scoreGap)
  for (const [rank, line] of unique([
    ...likely.slice(0, 1),
    ...ranked.filter(({ isInput }) => isInput),
    ...likely,
  ]).entries()) {
    add([line, ...essentialsOf(db, line)], 1 / (rank + 1))
    if (rank < LINES_WITH_REFERENCES) for (const reference of referencesOf(db, line)) add([reference], 0)
  }
  return [...Map.groupBy(given.values(), (line) => line.docId).values()].flatMap((lines) =>
    lines.sort((a, b) => a.n - b.n),
  )
}

/** Searches one scope, and picks the lines that are worth a model's time. */
export async function gatherEvidence(asking: Asking, query: Query, docIds: DocIds, budget: Budget): Promise<Evidence> {
  const { needs, signal } = asking
  const passages = Math.max(PASSAGES.least, Math.ceil(budget.tokens / PASSAGES.tokensEach))
  const search = await findPassages(needs, query, docIds, passages, signal)
  asking.notices.push(...search.notices)
  asking.ranking.push(...search.hits.map((hit) => rankingOf(needs.db, hit)))
  const ranked = await rankLines(needs.db, query, search, signal)
  const best = quotable(needs.db, ranked)
  const given = budget.tokens > 0 ? fill(needs.db, ranked, budget) : best.map((line) => ({ ...line, relevance: 1 }))
  return { best, given, confidence: ranked[0]?.confidence ?? Number.NEGATIVE_INFINITY }
}
