import type { Span } from '../../../contract/document'
import type { Column } from '../../../contract/table'
import { CLAUSE_NUMBER } from '../../check/candidates'
import { spelledOut } from '../../check/premise'
import { isCaption } from '../../evidence/captions'
import { cellsAt } from '../../evidence/cells'
import { type EvidenceLine, loadLines } from '../../evidence/lines'
import type { Db } from '../../store/connection'
import { getLines } from '../../store/content'
import { locateQuote } from '../../text/document/anchors'
import { YEAR } from '../../text/language/quantities'
import { type Candidate, candidateOfCell, candidatesIn } from './candidates'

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

const yearOf = (text: string | null) => Number(text?.match(YEAR)?.at(-1) ?? 0)

/** Of a row with a column for each year, the year that is asked for, or else the latest. */
function amountsInRow(db: Db, { docId, n }: EvidenceLine, question: string): (Candidate & { premise: string })[] {
  const cells = cellsAt(db, docId, n)
  const wanted = yearOf(question) || Math.max(...cells.map(({ header }) => yearOf(header)))
  return cells
    .filter(({ header }) => [0, wanted].includes(yearOf(header)))
    .flatMap((cell) => candidateOfCell(cell).map((one) => ({ ...one, premise: spelledOut(cell, cell.text) })))
}

/** Each value of the column's type that the clauses give, with the words that it stands in. */
export const candidatesAmong = (db: Db, clauses: readonly Clause[], column: Column): (Candidate & Clause)[] =>
  clauses.flatMap((clause) => {
    const { line } = clause
    const isFigures = line.cells && column.type === 'amount'
    const own = isFigures ? amountsInRow(db, line, column.question) : candidatesIn(line.text, column)
    return own.map((candidate) => ({ ...clause, ...candidate }))
  })
