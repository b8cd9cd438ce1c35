import { type Quantity, roundsTo } from '../text/language/quantities'

/** A number that a figure may have been computed from. `value` has its table's multiplier applied. */
export type Operand<Origin> = { text: string; value: number; printed: number; year: number | null; origin: Origin }
export type Computation<Origin> = { formula: string; origins: Origin[] }

type Operation = {
  cue: RegExp
  isPercent: boolean
  /** Which operand must be from the later year, where their years are known. */
  later?: 'a' | 'b'
  apply(a: number, b: number): number
  write(a: string, b: string): string
}

const RISE = /increas|grew|grow|rose|rise|\bup\b|gain|增|涨|升/i
const FALL = /decreas|fell|fall|drop|declin|\bdown\b|shrank|减|降|跌/i
const GAP = /chang|more|less|higher|lower|longer|shorter|differ|exceed|gap|minus|leav|差|多|少|高|低|变/i
const TOTAL = /total|sum|combined|together|altogether|in all|plus|\+|合计|总|共|之和/i

const difference = {
  isPercent: false,
  apply: (a: number, b: number) => a - b,
  write: (a: string, b: string) => `${a} − ${b}`,
}
const growth = {
  isPercent: true,
  apply: (a: number, b: number) => (100 * (a - b)) / b,
  write: (a: string, b: string) => `(${a} − ${b}) ÷ ${b}`,
}
const decline = {
  isPercent: true,
  apply: (a: number, b: number) => (100 * (a - b)) / a,
  write: (a: string, b: string) => `(${a} − ${b}) ÷ ${a}`,
}

// Each needs a word that announces it. Without that, some pair of a table's numbers would yield almost any figure.
const OPERATIONS: Operation[] = [
  { cue: TOTAL, isPercent: false, apply: (a, b) => a + b, write: (a, b) => `${a} + ${b}` },
  { cue: RISE, later: 'a', ...difference },
  { cue: RISE, later: 'a', ...growth },
  { cue: FALL, later: 'b', ...difference },
  { cue: FALL, later: 'b', ...decline },
  ...[difference, growth, decline].map((operation) => ({ cue: GAP, ...operation })),
  {
    cue: /margin|share|ratio|rate|(?:%|percent) of\b|占|率|比/i,
    isPercent: true,
    apply: (a, b) => (100 * a) / b,
    write: (a, b) => `${a} ÷ ${b}`,
  },
  {
    cue: /ratio|times|\dx|\bper\b|turnover|倍|比率/i,
    isPercent: false,
    apply: (a, b) => a / b,
    write: (a, b) => `${a} ÷ ${b}`,
  },
  { cue: /average|mean|平均/i, isPercent: false, apply: (a, b) => (a + b) / 2, write: (a, b) => `(${a} + ${b}) ÷ 2` },
]

function isInOrder({ later }: Operation, a: Operand<unknown>, b: Operand<unknown>): boolean {
  return !later || a.year === null || b.year === null || (later === 'a' ? a.year > b.year : b.year > a.year)
}

/** How the figure follows from two of the operands, or from the sum of them all. Null if it does not. */
export function derive<Origin>(
  figure: Quantity,
  sentence: string,
  operands: readonly Operand<Origin>[],
): Computation<Origin> | null {
  const isPercent = figure.unit === 'percent'
  const fits = (exact: (pick: (operand: Operand<Origin>) => number) => number) =>
    roundsTo(
      exact(({ value }) => value),
      figure,
    ) ||
    roundsTo(
      exact(({ printed }) => printed),
      figure,
    )
  for (const operation of OPERATIONS.filter(({ cue }) => cue.test(sentence))) {
    // Percentages are also added and subtracted as they stand.
    const usable =
      operation.isPercent === isPercent ? operands : isPercent ? operands.filter(({ text }) => text.endsWith('%')) : []
    for (const a of usable) {
      const b = usable.find(
        (other) =>
          other !== a && isInOrder(operation, a, other) && fits((pick) => operation.apply(pick(a), pick(other))),
      )
      if (b) return { formula: operation.write(a.text, b.text), origins: [a.origin, b.origin] }
    }
  }
  const isTotal =
    TOTAL.test(sentence) && operands.length > 2 && fits((pick) => operands.reduce((sum, o) => sum + pick(o), 0))
  return isTotal
    ? { formula: operands.map(({ text }) => text).join(' + '), origins: operands.map(({ origin }) => origin) }
    : null
}
