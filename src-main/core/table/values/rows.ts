import type { Cell } from '../../../contract/document'
import { cellsAt } from '../../evidence/cells'
import type { Db } from '../../store/connection'
import { presence, termSetOf } from '../../text/language/match'
import { YEAR } from '../../text/language/quantities'
import { keywordsOf } from '../../text/language/terms'
import { candidateOfCell } from './candidates'
import type { Clause, Placed } from './clauses'
import { LIKELIHOOD, type Support } from './support'

// An entailment model cannot tell "beginning of year" from "end of year", so a row is judged by its label.

const SAYS_NOTHING = /^(?:total|\d+|[合总]计)$/

const yearOf = (text: string | null) => Number(text?.match(YEAR)?.at(-1) ?? 0)

function holdsAllOf(text: string, words: string): boolean {
  const terms = termSetOf(text)
  return keywordsOf(words).every((word) => SAYS_NOTHING.test(word.text) || presence(word, terms) > 0)
}

/** Clear only if the label says no more than the question, and the column is the one that is meant. */
function supportOf({ rowLabel, rowGroup, header }: Cell, question: string, isSoleColumn: boolean): Support {
  const sharesWords = holdsAllOf(`${rowLabel} ${rowGroup} ${header}`, question)
  const isAsked = holdsAllOf(question, rowLabel ?? '')
  const isExact = sharesWords && isAsked && isSoleColumn
  const partly = sharesWords || isAsked ? LIKELIHOOD.likely : 0
  return { entailment: isExact ? 1 : partly, contradiction: 0, sharesWords }
}

/** Of columns for several years, the year that is asked for, or else the latest in any of the rows. */
export function amountsInRows(db: Db, rows: readonly Clause[], question: string): Placed[] {
  const all = rows.map((row) => ({
    row,
    cells: cellsAt(db, row.line.docId, row.line.n).filter(({ value }) => value !== null),
  }))
  const wanted =
    yearOf(question) || Math.max(0, ...all.flatMap(({ cells }) => cells.map(({ header }) => yearOf(header))))
  const placed = all.flatMap(({ row, cells }) => {
    const ofYear = cells.filter(({ header }) => [0, wanted].includes(yearOf(header)))
    const named = ofYear.filter(({ header }) => header && holdsAllOf(question, header))
    const meant = named.length > 0 ? named : ofYear
    return meant.flatMap((cell) => {
      const support = supportOf(cell, question, meant.length === 1 && yearOf(cell.header) === wanted)
      return candidateOfCell(cell).map((one) => ({
        ...row,
        ...one,
        premise: [cell.rowLabel, cell.header, cell.text].filter(Boolean).join(' | '),
        support,
        cell,
      }))
    })
  })
  // A report repeats a figure where it does not repeat "in millions".
  return placed.filter(
    ({ cell }) => !placed.some(({ cell: other }) => other.value === cell.value && other.scale > cell.scale),
  )
}
