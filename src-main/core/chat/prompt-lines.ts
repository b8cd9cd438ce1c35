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
export type PromptLine = EvidenceLine & { relevance: number }

const ROWS_TO_TOTAL = 25

/** A share of the whole needs the whole, which a question seldom names. */
function totalsUnder(db: Db, { docId, n, cells, blockStart }: EvidenceLine): EvidenceLine[] {
  const rows = cells
    ? loadLines(db, docId, n + 1, n + ROWS_TO_TOTAL).filter((row) => row.blockStart === blockStart)
    : []
  return rows.filter((row) => /^(?:total\b|$)|[合总總]计/i.test(row.cells?.[0] ?? '-')).slice(0, 1)
}

export const inReadingOrder = (lines: readonly PromptLine[]) =>
  [...Map.groupBy(lines, ({ docId }) => docId).values()].flatMap((own) => own.toSorted((a, b) => a.n - b.n))

/** The lines that are worth a model's time, in the order of their documents. Those in `first` come before any other. */
export function linesForModel(
  db: Db,
  { lines, isRules }: Pick<FoundLines, 'lines' | 'isRules'>,
  budget: Budget,
  first: readonly EvidenceLine[] = [],
): PromptLine[] {
  const chosen = new Map<string, PromptLine>()
  let spent = 0
  function add(some: readonly EvidenceLine[], relevance: number): void {
    const fresh = some.filter((line) => !chosen.has(keyOf(line)))
    const cost = fresh.reduce((sum, line) => sum + estimateTokens(line.text), 0)
    if (chosen.size > 0 && spent + cost > budget.tokens) return
    spent += cost
    for (const line of fresh)
      chosen.set(keyOf(line), { ...line, relevance: line === some[0] ? relevance : relevance / 2 })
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
  for (const line of leading) for (const total of totalsUnder(db, line)) add([total], 0)
  addLines(likely)
  // What time is left goes to the rest of the passages, so that a fast model reads them whole.
  for (const { docId, first: from, last } of budget.scoreGap < Number.POSITIVE_INFINITY
    ? []
    : new Set(likely.map(({ passage }) => passage)))
    for (const line of loadLines(db, docId, from, last)) add([line, ...essentialsOf(db, line)], 0)
  return inReadingOrder([...chosen.values()])
}
