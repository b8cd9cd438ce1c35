import { isInClause, wholeClause } from '../evidence/clauses'
import { type EvidenceLine, keyOf, loadLines } from '../evidence/lines'
import { essentialsOf, referencesOf } from '../evidence/surroundings'
import type { FoundLines } from '../search/find-lines'
import type { Db } from '../store/connection'
import { type Budget, estimateTokens } from './budget'

/** Only the leading lines bring their whole clause, with its definitions and cross-references. */
const LINES_WITH_REFERENCES = 2
/** No one clause takes more than this share of the budget. A token is about four letters. */
const CLAUSE_SHARE = 0.45

/** A line that a model is shown. `relevance` is how well search matched it, from 0 to 1. */
export type Given = EvidenceLine & { relevance: number }

export const inReadingOrder = (lines: readonly Given[]) =>
  [...Map.groupBy(lines, ({ docId }) => docId).values()].flatMap((own) => own.toSorted((a, b) => a.n - b.n))

/** The lines that are worth a model's time, in the order of their documents. Those in `first` come before any other. */
export function linesForModel(
  db: Db,
  { lines, isRules }: Pick<FoundLines, 'lines' | 'isRules'>,
  budget: Budget,
  first: readonly EvidenceLine[] = [],
): Given[] {
  const given = new Map<string, Given>()
  let spent = 0
  function add(some: readonly EvidenceLine[], relevance: number): void {
    const fresh = some.filter((line) => !given.has(keyOf(line)))
    const cost = fresh.reduce((sum, line) => sum + estimateTokens(line.text), 0)
    if (given.size > 0 && spent + cost > budget.tokens) return
    spent += cost
    for (const line of fresh)
      given.set(keyOf(line), { ...line, relevance: line === some[0] ? relevance : relevance / 2 })
  }
  const likely = lines.filter(({ score }) => (lines[0]?.score ?? 0) - score < budget.scoreGap)
  const leading = likely.slice(0, LINES_WITH_REFERENCES)
  const addLines = (some: typeof likely) => {
    for (const line of some) add([line, ...essentialsOf(db, line)], 1 / (likely.indexOf(line) + 1))
  }
  for (const line of first) add([line], 1)
  addLines(likely.slice(0, 2 * LINES_WITH_REFERENCES))
  for (const line of leading)
    add(wholeClause(db, line, isRules || isInClause(line), 4 * CLAUSE_SHARE * budget.tokens), 0.5)
  for (const line of [...first, ...leading]) for (const reference of referencesOf(db, line)) add([reference], 0)
  addLines(likely)
  // What time is left goes to the rest of the passages, so that a fast model reads them whole.
  for (const { docId, first: from, last } of budget.scoreGap < Number.POSITIVE_INFINITY
    ? []
    : new Set(likely.map(({ passage }) => passage)))
    for (const line of loadLines(db, docId, from, last)) add([line, ...essentialsOf(db, line)], 0)
  return inReadingOrder([...given.values()])
}
