import { type Quantity, roundsTo } from '../language/quantities'

/** A number that a figure may have been computed from. `value` has its table's multiplier applied. */
export type Operand<Origin> = { text: string; value: number; printed: number; origin: Origin }
export type Computation<Origin> = { formula: string; origins: Origin[] }

type Operation = {
  cue: RegExp
  isPercent: boolean
  apply(a: number, b: number): number
  write(a: string, b: string): string
}

const CHANGE =
  /increas|decreas|grew|grow|rose|rise|fell|fall|drop|declin|chang|\bup\b|\bdown\b|more|less|higher|lower|longer|shorter|differ|exceed|gap|增|减|降|差|多|少|高|低/i
const TOTAL = /total|sum|combined|together|altogether|in all|plus|\+|合计|总|共|之和/i

// Each needs a word that announces it. Without that, some pair of a table's numbers would yield almost any figure.
const OPERATIONS: Operation[] = [
  { cue: TOTAL, isPercent: false, apply: (a, b) => a + b, write: (a, b) => `${a} + ${b}` },
  {
    cue: new RegExp(`${CHANGE.source}|minus|net|leav`, 'i'),
    isPercent: false,
    apply: (a, b) => a - b,
    write: (a, b) => `${a} − ${b}`,
  },
  {
    cue: CHANGE,
    isPercent: true,
    apply: (a, b) => (100 * Math.abs(a - b)) / b,
    write: (a, b) => `(${a} − ${b}) ÷ ${b}`,
  },
  {
    cue: /margin|share|ratio|rate|\bof\b|占|率|比/i,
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
      const b = usable.find((other) => other !== a && fits((pick) => operation.apply(pick(a), pick(other))))
      if (b) return { formula: operation.write(a.text, b.text), origins: [a.origin, b.origin] }
    }
  }
  const isTotal =
    TOTAL.test(sentence) && operands.length > 2 && fits((pick) => operands.reduce((sum, o) => sum + pick(o), 0))
  return isTotal
    ? { formula: operands.map(({ text }) => text).join(' + '), origins: operands.map(({ origin }) => origin) }
    : null
}
