import { type Quantity, roundsTo } from '../../text/language/quantities'
import { directionOf } from './direction'

/** A number that a figure may have been computed from. `when` puts two readings of one thing in order. */
export type Operand = { text: string; value: number; scale: number; isPercent: boolean; when: number | null }

const GAP = /chang|more|less|higher|lower|longer|shorter|differ|exceed|gap|minus|leav|差|多|少|高|低|变/i
const TOTAL = /total|\bsum|combined|together|in all|plus|\+|合计|总|共|之和/i
const AVERAGE = /average|\bmean\b|平均/i
const SHARE = /margin|share|\bratio|rate|(?:%|percent) of\b|占|率|比/i
const RATIO = /\bratio|times|\dx|\bper\b|turnover|倍|比率/i

type Result = { formula: string; value: number }
type Sized = { text: string; value: number }

function changes(from: Sized, to: Sized, asPercent: boolean): Result {
  const value = Math.abs(to.value - from.value)
  const [larger, smaller] = to.value >= from.value ? [to, from] : [from, to]
  const formula = `${larger.text} − ${smaller.text}`
  return asPercent
    ? { formula: `(${formula}) ÷ ${from.text}`, value: (100 * value) / Math.abs(from.value) }
    : { formula, value }
}

/** What the sentence's own words say was done with the operands, which are in order of time where that is known. */
function resultsOf(sentence: string, operands: readonly Sized[], isOrdered: boolean, asPercent: boolean): Result[] {
  const [a, b] = operands
  if (!a || !b) return []
  const sum = {
    formula: operands.map(({ text }) => text).join(' + '),
    value: operands.reduce((all, o) => all + o.value, 0),
  }
  const results: Result[] = []
  if (TOTAL.test(sentence) && !asPercent) results.push(sum)
  if (AVERAGE.test(sentence) && !asPercent)
    results.push({ formula: `(${sum.formula}) ÷ ${operands.length}`, value: sum.value / operands.length })
  if (operands.length > 2) return results
  const orders = [[a, b] as const, ...(isOrdered ? [] : [[b, a] as const])]
  const direction = directionOf(sentence)
  for (const [from, to] of orders) {
    // Costs in brackets rise as they go further below zero.
    const fitsDirection = direction * (to.value - from.value) >= 0 || (from.value < 0 && to.value < 0)
    if ((direction !== 0 || GAP.test(sentence)) && fitsDirection) results.push(changes(from, to, asPercent))
  }
  if ((asPercent ? SHARE : RATIO).test(sentence))
    for (const [top, bottom] of [[a, b] as const, [b, a] as const])
      results.push({
        formula: `${top.text} ÷ ${bottom.text}`,
        value: ((asPercent ? 100 : 1) * top.value) / bottom.value,
      })
  return results
}

export function inOrderOfTime<T extends Operand>(operands: readonly T[]): T[] | null {
  const times = new Set(operands.map(({ when }) => when))
  return times.size === operands.length && !times.has(null)
    ? operands.toSorted((a, b) => Number(a.when) - Number(b.when))
    : null
}

/** The formula by which the figure follows from all of the operands. Null if it does not. */
export function derive(figure: Quantity, sentence: string, operands: readonly Operand[]): string | null {
  const ordered = inOrderOfTime(operands)
  const arePercent = operands.every(({ isPercent }) => isPercent)
  // The change between two percentages is given in points, or as a share of the first.
  const isPercent = figure.unit === 'percent'
  const asPercent = isPercent && arePercent ? [false, true] : [isPercent]
  const sizings = [(operand: Operand) => operand.value * operand.scale, (operand: Operand) => operand.value]
  const results = sizings.flatMap((sizeOf) => {
    const sized = (ordered ?? operands).map((operand) => ({ text: operand.text, value: sizeOf(operand) }))
    return asPercent.flatMap((each) => resultsOf(sentence, sized, ordered !== null, each))
  })
  return results.find(({ value }) => roundsTo(Math.abs(value), figure))?.formula ?? null
}

/** A word that says what was done with figures, which no source needs to hold. */
export const namesOperation = (word: string) =>
  directionOf(word) !== 0 || [GAP, TOTAL, AVERAGE, SHARE, RATIO].some((cue) => cue.test(word))

export const operationsNamedIn = (text: string) => ({
  isChange: directionOf(text) !== 0 || GAP.test(text) || /\b(?:in|de)crease|\bgrow|\b(?:rise|fall|drop)\b/i.test(text),
  isTotal: TOTAL.test(text),
  isAverage: AVERAGE.test(text),
  isShare: SHARE.test(text) || RATIO.test(text) || /proportion|fraction|portion/i.test(text),
})
