import type { Cell } from '../../contract/document'
import { columnsNamedIn, isAmount, rowsNamedIn } from '../check/figures/named-cells'
import { cellsAt } from '../evidence/cells'
import type { EvidenceLine } from '../evidence/lines'
import type { Db } from '../store/connection'
import { termSetOf } from '../text/language/match'
import { quantitiesOf, YEAR } from '../text/language/quantities'
import { type Formula, numbersOf } from './formula'

/** Counts of figures, per cent, per mille, and the months and days of a year. */
const isConstant = (value: number) =>
  (Number.isInteger(value) && Math.abs(value) <= 12) || [100, 1000, 1e6, 360, 365, 52].includes(value)

/** A number in the sources. `value` is as printed, without its scale. */
export type Figure = { line: EvidenceLine; value: number; written: string; cell?: Cell }

export type Inputs = {
  figures: Figure[]
  /** Numbers of the formula that are in no source. */
  missing: number[]
  /** Figures that are in another row or period than the question names, or that lost their sign. */
  doubtful: Figure[]
}

export function figuresIn(db: Db, lines: readonly EvidenceLine[]): Figure[] {
  return lines.flatMap((line): Figure[] => {
    const cells = line.cells ? cellsAt(db, line.docId, line.n).filter(({ value }) => value !== null) : []
    if (cells.length > 0) return cells.map((cell) => ({ line, value: cell.value ?? 0, written: cell.text, cell }))
    return quantitiesOf(line.text)
      .filter((quantity) => isAmount(quantity) && !quantity.isDoubtful)
      .flatMap(({ text, values, written, isNegative }) =>
        // "1.8 million" may be entered as 1.8 or in full.
        [...new Set([Number.parseFloat(text.replaceAll(',', '')), ...values])].map((value) => ({
          line,
          value: isNegative ? -value : value,
          written,
        })),
      )
  })
}

function fitOf(question: string, { cell, line }: Figure, all: readonly Figure[]): number {
  if (!cell) return 0
  const row = all.flatMap((other) => (other.line === line && other.cell) || [])
  return (rowsNamedIn(question, row)[0]?.score ?? -1) + Number(columnsNamedIn(question, row).includes(cell))
}

/** A segment's table has the same rows as the company's. */
function isOfOtherPart(question: string, { section }: EvidenceLine): boolean {
  const [, name] = /(\p{L}+(?: \p{L}+)?) (?:segment|division)\W*$/iu.exec(section ?? '') ?? []
  return name !== undefined && termSetOf(name).words.isDisjointFrom(termSetOf(question).words)
}

function isElsewhere(question: string, figure: Figure, used: readonly Figure[], all: readonly Figure[]): boolean {
  const { cell, line } = figure
  if (!cell) return false
  const cells = all.flatMap((other) => (other.line.docId === line.docId && other.cell) || [])
  const rows = rowsNamedIn(question, cells)
  const isUsed = ({ cells: [first] }: (typeof rows)[number]) => used.some((other) => other.cell?.line === first?.line)
  const isRowPassedOver =
    rows.length > 0 && (rows.find(isUsed)?.score ?? Number.NEGATIVE_INFINITY) < (rows[0]?.score ?? 0)
  const yearsOf = (text: string | null | undefined) => (text?.match(YEAR) ?? []).map(Number)
  const asked = yearsOf(question)
  const own = yearsOf(cell.header)
  // A change "in 2019" starts from the year before.
  const earliest = Math.min(...asked) - Number(asked.length === 1 && used.length > 1)
  const isOtherYear =
    asked.length > 0 && own.length > 0 && !own.some((year) => year >= earliest && year <= Math.max(...asked))
  const isYearPassedOver = asked.some(
    (year) =>
      cells.some((other) => other.line === cell.line && yearsOf(other.header).includes(year)) &&
      !used.some((other) => yearsOf(other.cell?.header).includes(year)),
  )
  return isOfOtherPart(question, line) || isRowPassedOver || isOtherYear || isYearPassedOver
}

/** Those of the figures that are in another row or period than the question names. */
export const misplaced = (question: string, used: readonly Figure[], all: readonly Figure[]) =>
  used.filter((figure) => isElsewhere(question, figure, used, all))

/** Finds each number of a formula in the sources. Where several cells hold it, the one that the question names is meant. */
export function inputsOf(formula: Formula, question: string, all: readonly Figure[]): Inputs {
  const asked = quantitiesOf(question)
    .filter(isAmount)
    .flatMap(({ values }) => values)
  const [figures, missing, unsigned]: [Figure[], number[], Figure[]] = [[], [], []]
  const terms = numbersOf(formula).filter(({ value, isFactor }) => !(isFactor && isConstant(value)))
  for (const { value } of terms) {
    const holding = all.filter((figure) => Math.abs(figure.value) === Math.abs(value))
    const [figure] = holding.toSorted((a, b) => fitOf(question, b, all) - fitOf(question, a, all))
    if (!figure && value !== 0 && !asked.includes(value)) missing.push(value)
    if (figure && !figures.includes(figure)) figures.push(figure)
    if (figure && figure.value !== value) unsigned.push(figure)
  }
  // Costs that are all printed in brackets may be taken as amounts.
  const lostSign = figures.every(({ value }) => value < 0) ? [] : unsigned
  return { figures, missing, doubtful: [...new Set([...lostSign, ...misplaced(question, figures, all)])] }
}
