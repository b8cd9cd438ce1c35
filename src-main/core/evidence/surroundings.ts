import type { Db } from '../store/connection'
import { findClause } from '../store/content'
import { definitionsUsedIn } from '../store/definitions'
import { clausesMentioned } from '../text/document/sections'
import { type EvidenceLine, loadLines } from './lines'

const MAX_DEFINITIONS = 2
const MAX_CLAUSE_LINES = 2
const LEANS_ON_PREVIOUS =
  /^(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|however|but|there|the (?:latter|former))\b|^[他她它这该其此]/i

const leansOnPrevious = (line: EvidenceLine) => line.n > line.blockStart && LEANS_ON_PREVIOUS.test(line.text)

export const linesAt = (db: Db, from: EvidenceLine, numbers: readonly number[]) =>
  numbers.flatMap((n) => loadLines(db, from.docId, n, n))

/** Lines without which this one would be misread: a table's units and header, a list's lead-in, a pronoun's subject. */
export const essentialsOf = (db: Db, line: EvidenceLine) =>
  linesAt(db, line, [...line.needs, ...(leansOnPrevious(line) ? [line.n - 1] : [])])

/** The clauses that a line refers to, and the definitions of the terms that it uses, longest term first. */
export function referencesOf(db: Db, line: EvidenceLine): EvidenceLine[] {
  const clauses = clausesMentioned(line.text)
    .filter((section) => section !== line.section)
    .flatMap((section) => findClause(db, line.docId, section) ?? [])
    .flatMap(({ first, last }) => loadLines(db, line.docId, first, Math.min(last, first + MAX_CLAUSE_LINES - 1)))
  const definitions = definitionsUsedIn(db, line.docId, line.text)
    .filter((definition) => definition.line !== line.n)
    .sort((a, b) => b.term.length - a.term.length)
    .slice(0, MAX_DEFINITIONS)
  return [
    ...clauses,
    ...linesAt(
      db,
      line,
      definitions.map((definition) => definition.line),
    ),
  ]
}
