import type { Db } from '../store/connection'
import { findClause } from '../store/content'
import { definitionsUsedIn } from '../store/definitions'
import { namesFor, referencesIn } from '../text/outline/references'
import { type EvidenceLine, loadLines } from './lines'

const MAX_DEFINITIONS = 2
const MAX_CLAUSE_LINES = 2
export const LEANS_ON_PREVIOUS =
  /^(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|however|but|there|the (?:latter|former))\b|^[他她它这该其此]/i

const leansOnPrevious = (line: EvidenceLine) => line.n > line.blockStart && LEANS_ON_PREVIOUS.test(line.text)

export const linesAt = (db: Db, from: EvidenceLine, numbers: readonly number[]) =>
  numbers.flatMap((n) => loadLines(db, from.docId, n, n))

/** Lines without which this one would be misread: a table's units and header, a list's lead-in, a pronoun's subject. */
export const essentialsOf = (db: Db, line: EvidenceLine) =>
  linesAt(db, line, [...line.needs, ...(leansOnPrevious(line) ? [line.n - 1] : [])])

/** The opening lines of the clause or attachment that a reference means. */
function targetOf(db: Db, from: EvidenceLine, reference: string): EvidenceLine[] {
  for (const name of namesFor(reference, from.section)) {
    const block = findClause(db, from.docId, name)
    if (block)
      return loadLines(db, from.docId, block.first, block.first + MAX_CLAUSE_LINES - 1).filter(({ section }) =>
        section?.startsWith(name),
      )
  }
  return []
}

/** The clauses that a line refers to, and the definitions of the terms that it uses, longest term first. */
export function referencesOf(db: Db, line: EvidenceLine): EvidenceLine[] {
  const clauses = referencesIn(line.text)
    .flatMap((reference) => targetOf(db, line, reference))
    .filter(({ section }) => section !== line.section)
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
