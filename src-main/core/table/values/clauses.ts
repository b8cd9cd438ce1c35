import type { Span } from '../../../contract/document'
import type { Column } from '../../../contract/table'
import { CLAUSE_NUMBER } from '../../check/candidates'
import { isCaption } from '../../evidence/captions'
import { type EvidenceLine, loadLines } from '../../evidence/lines'
import type { Db } from '../../store/connection'
import { getLines } from '../../store/content'
import { locateQuote } from '../../text/document/anchors'
import { type Candidate, candidatesIn } from './candidates'
import { amountsInRows } from './rows'
import type { Support } from './support'

/** A cited sentence or row. `premise` has its lead-in too. */
export type Clause = { line: EvidenceLine; premise: string }

/** In the order of the citations, without their headings. */
export function clausesOf(db: Db, sources: readonly Span[]): Clause[] {
  const lines = sources.flatMap((source) => {
    const range = locateQuote((first, last) => getLines(db, source.docId, first, last), source)
    return range ? loadLines(db, source.docId, ...range) : []
  })
  const saying = lines.filter((line) => !isCaption(line))
  return (saying.length > 0 ? saying : lines).map((line) => {
    const leadIns = line.cells ? [] : line.needs.flatMap((n) => getLines(db, line.docId, n, n))
    return { line, premise: [...leadIns, line].map(({ text }) => text.replace(CLAUSE_NUMBER, '')).join(' ') }
  })
}

/** A value with the words that it stands in. A row's `support` is known from its label, without a model. */
export type Placed = Candidate & Clause & { support?: Support }

/** Each value of the column's type that the clauses give. Rows of figures come first, as they are the more exact. */
export function candidatesAmong(db: Db, clauses: readonly Clause[], column: Column): Placed[] {
  const isRow = ({ line }: Clause) => line.cells !== undefined && column.type === 'amount'
  const inProse = clauses
    .filter((clause) => !isRow(clause))
    .flatMap((clause) => candidatesIn(clause.line.text, column).map((one) => ({ ...clause, ...one })))
  return [...amountsInRows(db, clauses.filter(isRow), column.question), ...inProse]
}
