import { isInClause, unique, weightOf, wholeClause } from '../evidence/clauses'
import { type EvidenceLine, keyOf } from '../evidence/lines'
import type { FoundLines } from '../search/find-lines'
import type { Db } from '../store/connection'

/**
 * A fact is read at a glance, and a contract often deals with one thing in several places. A runner-up is quoted too if
 * it scores less than `scoreGap` below the best line.
 */
const QUOTATION = {
  facts: { lines: 3, weight: 470, scoreGap: 2.6 },
  rules: { lines: 4, weight: 2000, scoreGap: 2.6 },
}
/** What the bars and rules of a row take. */
const WEIGHT_PER_CELL = 5
const CLEAR_MATCH = 0.7
const RUNNER_UP_WEIGHT = 600

const shownWeight = (lines: readonly EvidenceLine[]) =>
  weightOf(lines) + WEIGHT_PER_CELL * Math.max(0, ...lines.map(({ cells = [] }) => cells.length))

/** What to quote for a question: the best line's clause, and those of the lines that are nearly as good. */
export function quotable(db: Db, { lines, isRules }: Pick<FoundLines, 'lines' | 'isRules'>): EvidenceLine[] {
  const [best] = lines
  if (!best) return []
  const isRule = (isRules || isInClause(best)) && !best.cells
  const limits = QUOTATION[isRule ? 'rules' : 'facts']
  let chosen = wholeClause(db, best, isRule)
  // Where the question's own words pick out one clause, its neighbours add nothing.
  const gap = isRule && best.confidence >= CLEAR_MATCH ? limits.scoreGap / 2 : limits.scoreGap
  const isNew = (line: EvidenceLine) =>
    !chosen.some((other) => keyOf(other) === keyOf(line) || other.text === line.text)
  for (const line of lines.slice(1, limits.lines + 1).filter(({ score }) => best.score - score < gap)) {
    const more = unique([...chosen, ...wholeClause(db, line, isRule, RUNNER_UP_WEIGHT)])
    if (isNew(line) && shownWeight(more) <= limits.weight) chosen = more
  }
  return chosen
}
