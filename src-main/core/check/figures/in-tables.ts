import type { Cell } from '../../../contract/document'
import { notice } from '../../../contract/notice'
import { bareQuantity, type Quantity, quantitiesOf, YEAR } from '../../text/language/quantities'
import { scaleIn } from '../../text/tables/measures'
import type { CandidateLine } from '../candidates'
import type { Claim } from '../claim'
import type { Library } from '../library'
import { spelledOut } from '../premise'
import { derive, inOrderOfTime, type Operand } from './arithmetic'
import { differenceBetween, hasNumber } from './compare'
import { directionOf, GAIN, LOSS, saysNegative } from './direction'
import type { Finding } from './finding'
import { columnNameOf, columnsNamedIn, type NamedRow, rowsNamedIn } from './named-cells'

/** Rows that score within this of each other are named equally well. */
const TIE = 0.25
/** Smaller figures in a table "in millions" are often prices per share. */
const LEAST_SCALED_AMOUNT = 100
const SCALE_WORDS: Record<number, string> = { 1e3: ' thousand', 1e4: '万', 1e6: ' million', 1e8: '亿', 1e9: ' billion' }

function shown({ value, text, unit, scale }: Cell): string {
  if (value === null || /\p{L}{3}/u.test(text)) return text
  const digits = /\d(?:.*\d)?/.exec(text.replace(/\^.*/, ''))?.[0] ?? text
  const isSign = /\p{Sc}/u.test(unit ?? '')
  const space = unit === '%' ? '' : ' '
  const after = isSign || !unit ? '' : `${space}${unit}`
  return `${value < 0 ? '−' : ''}${isSign ? unit : ''}${digits}${SCALE_WORDS[scale] ?? ''}${after}`
}

function quantityOf(cell: Cell): Quantity {
  const [{ currencies, unit, measure } = bareQuantity('', 0)] = quantitiesOf(`1 ${cell.unit ?? ''}`)
  const [{ periods } = bareQuantity('', 0)] = quantitiesOf(`${`${cell.rowLabel} ${cell.header}`.replace(/\d/g, '')} 1`)
  return { ...bareQuantity(cell.text, Math.abs(cell.value ?? 0)), currencies, unit, measure, periods }
}

/** "Net income (loss)" becomes "Net loss". */
const asLoss = (cell: Cell): Cell => ({
  ...cell,
  rowLabel: (cell.rowLabel ?? '')
    .replace(/ ?\/? ?\(loss(?:es)?\)/i, '')
    .replace(/income|profit|earnings|result|$/i, ' loss')
    .replace(/ +/g, ' '),
})

function changeIn(cells: readonly Cell[], figure: Quantity): string | null {
  const [from, to, ...more] = inOrderOfTime(cells.map(operandOf)) ?? []
  if (!from || !to || more.length > 0 || from.cell.line !== to.cell.line) return null
  const grew = from.value < 0 && to.value < 0 ? to.value < from.value : to.value > from.value
  return `${to.cell.rowLabel} ${grew ? 'increased' : 'decreased'} by ${figure.written} in ${to.when}, compared with ${from.when}.`
}

const placeOf = (cell: Cell) => [cell.rowLabel, columnNameOf(cell)].filter(Boolean).join(', ')

const yearsIn = (text: string | null) => [...new Set(text?.replace(/FY/gi, ' ').match(YEAR))].map(Number)

/** Null also for a column such as "2025 vs. 2024". */
function yearOf(text: string | null): number | null {
  const [year = null, ...others] = yearsIn(text)
  return others.length > 0 ? null : year
}

const operandOf = (cell: Cell): Operand & { cell: Cell } => ({
  text: cell.text.replace(/^(\p{Sc}) /u, '$1'),
  value: cell.value ?? 0,
  scale: cell.scale,
  isPercent: cell.unit === '%',
  when: yearOf(cell.header) ?? yearOf(cell.rowLabel),
  cell,
})

/** Accounts print costs in brackets too. "The cost was 60" is right of (60), and "the profit was 60" is not. */
function hasOtherSign(cell: Cell, row: readonly Cell[], figure: Quantity, phrase: string): boolean {
  const label = (cell.rowLabel ?? '').replace(/\(.*?\)/g, '')
  if ((cell.value ?? 0) >= 0)
    return figure.isNegative || (LOSS.test(phrase) && !GAIN.test(phrase) && GAIN.test(label) && !LOSS.test(label))
  if (figure.isNegative || (saysNegative(phrase) && !/\(loss/i.test(phrase))) return false
  return GAIN.test(phrase) || row.some(({ value, unit }) => (value ?? 0) > 0 && unit === cell.unit)
}

/** Checks a claim's figures against the table that one of its lines is in. */
export class TableCheck {
  readonly #claim: Claim
  readonly #cells: Cell[]
  readonly #lineAt: (n: number) => CandidateLine[]

  constructor(claim: Claim, row: CandidateLine, library: Library) {
    this.#claim = claim
    this.#cells = library.cellsAround(row)
    this.#lineAt = (n) => library.linesAt(row.docId, [n])
  }

  /** `phrase` is the part of the sentence that the figure stands in. Null if the table has nothing to say of it. */
  check(figure: Quantity, phrase: string): Finding | null {
    const rows = this.#bestRows(phrase)
    const named = rows
      .flatMap(({ cells }) => this.#columnsIn(phrase, cells))
      .filter((cell) => this.#isOfItsYear(cell, phrase))
    const holding = this.#cells.filter((cell) => cell.value !== null && hasNumber(quantityOf(cell), figure, cell.scale))
    const isInPlace = (cell: Cell) =>
      rows.length > 0
        ? named.includes(cell)
        : this.#columnsIn(phrase, this.#rowOf(cell)).includes(cell) && this.#isOfItsYear(cell, phrase)
    const stated = holding.filter(isInPlace).map((cell) => this.#stated(cell, figure, phrase))
    const found = stated.find(({ fault }) => !fault) ?? this.#computed(figure) ?? stated[0]
    if (found) return found

    const rivals = named.filter((cell) => cell.value !== null && differenceBetween(quantityOf(cell), figure) !== 'unit')
    const [rival] = rivals
    const [otherYear] = holding.filter((cell) => rows.some(({ cells }) => cells.includes(cell)))
    if (!rival && otherYear) {
      const note = notice('verdict.otherYear', { said: figure.written, place: placeOf(otherYear) })
      return { figure, lines: this.#lineAt(otherYear.line), fault: { support: 'partial', reason: 'wrong_cell', note } }
    }
    if (!rival || (holding.length === 0 && rivals.length > 1)) return null
    const isSure = rivals.length === 1 && rows.length === 1 && Boolean(rows[0]?.isWhole)
    return this.#differing(rival, figure, holding.length > 0 ? 'wrong_cell' : 'figure_differs', isSure)
  }

  /** How the named row has moved, where the sentence says that it rose or fell. */
  trend(): Omit<Finding, 'figure'> | null {
    const direction = directionOf(this.#claim.text)
    const [row, ...others] = this.#bestRows(this.#claim.text)
    const pair = row?.isWhole && others.length === 0 && inOrderOfTime(this.#overTime(row.cells).map(operandOf))
    const [from, to] = pair && pair.length === 2 ? pair : []
    if (!from || !to || direction === 0) return null
    const areCosts = from.value < 0 && to.value < 0 && !GAIN.test(this.#claim.text)
    const moved = Math.sign(to.value - from.value) * (areCosts ? -1 : 1)
    const lines = this.#lineAt(to.cell.line)
    const [earlier, later] = [from, to].map(({ cell, when }) => `${shown(cell)} in ${when}`)
    if (moved === direction)
      return {
        lines,
        fact: `${to.cell.rowLabel} ${moved > 0 ? 'increased' : 'decreased'} from ${earlier} to ${later}.`,
      }
    const note = notice('verdict.otherDirection', { from: shown(from.cell), to: shown(to.cell) })
    return { lines, fault: { support: 'unsupported', reason: 'wrong_direction', note } }
  }

  /** A whole table can be of another year than the sentence, and then no column is named. */
  #isOfItsYear(cell: Cell, phrase: string): boolean {
    const caption = this.#lineAt(cell.line)
      .flatMap(({ needs }) => needs.flatMap(this.#lineAt))
      .map(({ text }) => text)
    const own = [cell.header, cell.rowLabel, cell.rowGroup, caption.join(' ')]
      .map(yearsIn)
      .find(({ length }) => length > 0)
    const said = (this.#claim.isRespective ? [this.#claim.text] : [phrase, this.#claim.text])
      .map(yearsIn)
      .find(({ length }) => length > 0)
    return !own || !said || own.some((year) => said.includes(year))
  }

  #rowOf(cell: Cell): Cell[] {
    return this.#cells.filter(({ line }) => line === cell.line)
  }

  #bestRows(phrase: string): NamedRow[] {
    const own = rowsNamedIn(phrase, this.#cells)
    const rows = own.length > 0 && !this.#claim.isRespective ? own : rowsNamedIn(this.#claim.text, this.#cells)
    const isBest = (row: NamedRow) => row.score >= (rows[0]?.score ?? 0) - TIE
    return rows.filter((row) => isBest(row) || (this.#claim.isRespective && row.isWhole))
  }

  /** All of the row if no column is named. */
  #columnsIn(phrase: string, row: readonly Cell[]): Cell[] {
    const texts = this.#claim.isRespective ? [this.#claim.text] : [phrase, this.#claim.text]
    return texts.map((text) => columnsNamedIn(text, row)).find(({ length }) => length > 0) ?? [...row]
  }

  /** The named years of a row. A single year is compared with the one before. */
  #overTime(row: readonly Cell[]): Cell[] {
    const dated = row.filter((cell) => cell.value !== null && yearOf(cell.header))
    const named = columnsNamedIn(this.#claim.text, dated)
    if (named.length > 1) return named
    const years = dated.map(({ header }) => yearOf(header) ?? 0)
    const last = yearOf(named[0]?.header ?? null) ?? Math.max(...years)
    return dated.filter((_, i) => years[i] === last || years[i] === last - 1)
  }

  #stated(cell: Cell, figure: Quantity, phrase: string): Finding {
    const source = quantityOf(cell)
    const isOtherKind = (differenceBetween(source, figure) ?? 'sign') !== 'sign'
    if (isOtherKind || hasOtherSign(cell, this.#rowOf(cell), figure, phrase))
      return this.#differing(cell, figure, 'figure_differs', true)
    const lines = this.#lineAt(cell.line)
    const isLoss = (cell.value ?? 0) < 0 && !figure.isNegative && LOSS.test(phrase)
    const finding = { figure, lines, fact: spelledOut(isLoss ? asLoss(cell) : cell, figure.written) }
    const lacksScale =
      cell.scale > 1 &&
      figure.currencies.length > 0 &&
      !figure.isScaled &&
      hasNumber(source, figure) &&
      (figure.values[0] ?? 0) >= LEAST_SCALED_AMOUNT
    // A row of an answer's own table may have the scale in its header.
    if (!lacksScale || scaleIn(this.#claim.text) || this.#claim.text.includes(' | ')) return finding
    const note = notice('verdict.unitLeftOut', { figures: `“${figure.written}”` })
    return { ...finding, fault: { support: 'partial', reason: 'scale_left_out', note } }
  }

  #differing(cell: Cell, figure: Quantity, reason: 'wrong_cell' | 'figure_differs', isSure: boolean): Finding {
    const note = notice('verdict.otherCell', { place: placeOf(cell), source: shown(cell), said: figure.written })
    const differing = { said: [figure.written], source: [cell.text] }
    const fault = { support: isSure ? ('unsupported' as const) : ('partial' as const), reason, note, differing }
    return { figure, lines: this.#lineAt(cell.line), fault }
  }

  /** From one named row across its named columns, or from several named rows in one column. */
  #computed(figure: Quantity): Finding | null {
    const { text } = this.#claim
    const figuresOf = (cells: readonly Cell[]) => cells.filter(({ value }) => value !== null)
    const whole = rowsNamedIn(text, this.#cells).filter(({ isWhole }) => isWhole)
    const across = this.#bestRows(text).flatMap(({ cells }) => [
      this.#overTime(cells),
      figuresOf(this.#columnsIn(text, cells)),
    ])
    const down = Map.groupBy(
      whole.flatMap(({ cells }) => figuresOf(this.#columnsIn(text, cells))),
      ({ column }) => column,
    )
    for (const cells of [...across, ...down.values()]) {
      const formula = derive(figure, text, cells.map(operandOf))
      if (!formula) continue
      const lines = [...new Set(cells.map(({ line }) => line))].flatMap(this.#lineAt)
      const change = directionOf(text) !== 0 && changeIn(cells, figure)
      return { figure, lines, formula, ...(change && { fact: change }) }
    }
    return null
  }
}
