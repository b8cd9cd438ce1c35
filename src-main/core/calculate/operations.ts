import { operationsNamedIn } from '../check/figures/arithmetic'
import { YEAR } from '../text/language/quantities'
import type { Figure } from './figures'
import type { Formula } from './formula'

// A small model picks the right cells far more often than it copies their digits or sets up a formula.

export const CALCULATIONS = [
  'read',
  'difference',
  'percentage change',
  'sum',
  'average',
  'ratio',
  'percentage of',
] as const
export type Calculation = (typeof CALCULATIONS)[number]

const of = (left: Formula, operator: string, right: Formula): Formula => ({ operator, left, right })
const yearOf = ({ cell }: Figure) => Number(cell?.header?.match(YEAR)?.[0])

/** A change runs from the earlier to the later, in whatever order they were named. Other things are taken as "a less b". */
function fromAndTo(a: Figure, b: Figure, isPercent: boolean): [from: number, to: number] {
  const isInTime = yearOf(a) < yearOf(b) || yearOf(a) > yearOf(b)
  const isForward = isInTime ? yearOf(a) < yearOf(b) : isPercent
  return isForward ? [a.value, b.value] : [b.value, a.value]
}

/** Null if the calculation cannot be made of so many figures. */
export function formulaOf(calculation: Calculation, figures: readonly Figure[]): Formula | null {
  const [a, b] = figures
  if (!a) return null
  if (!b) return a.value
  const sum = figures.slice(1).reduce((all: Formula, { value }) => of(all, '+', value), a.value)
  if (calculation === 'sum') return sum
  if (calculation === 'average') return of(sum, '/', figures.length)
  const last = figures.at(-1) ?? b
  if (calculation === 'ratio' || calculation === 'percentage of') {
    const parts = figures.slice(1, -1).reduce((all: Formula, { value }) => of(all, '+', value), a.value)
    return calculation === 'ratio' ? of(parts, '/', last.value) : of(of(parts, '/', last.value), '*', 100)
  }
  if (calculation === 'read' || figures.some(({ line }) => figures.length > 2 && line !== a.line)) return null
  const [from, to] = fromAndTo(a, last, calculation === 'percentage change')
  return calculation === 'difference' ? of(to, '-', from) : of(of(of(to, '-', from), '/', Math.abs(from)), '*', 100)
}

/** The calculations that a question's own words call for. None if it seems to ask for a figure as it stands. */
export function calculationsFor(question: string): Calculation[] {
  const { isChange, isTotal, isAverage, isShare } = operationsNamedIn(question)
  const isPercent = /percent|%|百分|率/i.test(question)
  const fitting: Record<Calculation, boolean> = {
    read: false,
    difference: isChange && !isPercent,
    'percentage change': isChange && isPercent,
    sum: isTotal && !isChange && !isPercent,
    average: isAverage,
    ratio: isShare && !isPercent,
    'percentage of': isShare || isPercent,
  }
  return CALCULATIONS.filter((calculation) => fitting[calculation])
}
