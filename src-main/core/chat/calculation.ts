import { notice } from '../../contract/notice'
import { type Figure, figuresIn, inputsOf } from '../calculate/figures'
import {
  evaluate,
  type Formula,
  formatFormula,
  formatNumber,
  formatResult,
  numbersOf,
  parseFormula,
} from '../calculate/formula'
import { columnNameOf } from '../check/figures/named-cells'
import type { Judged } from '../evidence/cite'
import type { Asking } from './asking'
import { type Body, joinBodies, sentenceBody } from './body'
import type { Plan } from './plan'
import { inWords } from './reply'

const ASKS_FOR_PERCENT = /percent|%|百分/i
const SCALE_NAMES = {
  1000: 'thousand',
  10000: 'tenThousand',
  1000000: 'million',
  100000000: 'hundredMillion',
  1000000000: 'billion',
} as const

/** A number with the unit and the scale of the cells that it comes from. */
export function withMeasure(asking: Asking, number: string, unit: string | null | undefined, scale: number): string {
  const name = SCALE_NAMES[scale as keyof typeof SCALE_NAMES]
  const scaled = name ? inWords(asking, notice(`scale.${name}`, { number })) : number
  if (!unit) return scaled
  return /\p{Sc}/u.test(unit)
    ? scaled.replace(/^−?/, (sign) => sign + unit)
    : `${scaled}${unit === '%' ? '' : ' '}${unit}`
}

function figureAsSentence(asking: Asking, { line, cell, value, written }: Figure): Judged {
  if (!cell) return { text: written, support: 'supported', reason: 'quoted', lines: [line] }
  const place = [cell.rowLabel ?? cell.rowGroup, columnNameOf(cell)].filter(Boolean).join(', ')
  const text = `${place}: ${withMeasure(asking, formatNumber(value), cell.unit, cell.scale)}`
  return { text, support: 'supported', reason: 'in_cell', lines: [line] }
}

const dividesFigures = (formula: Formula): boolean =>
  typeof formula !== 'number' &&
  ((formula.operator === '/' &&
    !(typeof formula.right === 'number' && Number.isInteger(formula.right) && formula.right <= 12)) ||
    dividesFigures(formula.left) ||
    dividesFigures(formula.right))

function resultOf(asking: Asking, formula: Formula, figures: readonly Figure[]): string {
  const number = formatResult(evaluate(formula))
  if (dividesFigures(formula))
    return numbersOf(formula).some(({ value, isFactor }) => isFactor && value === 100) ? `${number}%` : number
  const { unit = null, scale = 1 } = figures[0]?.cell ?? {}
  const isAlike = figures.every(({ cell }) => cell?.scale === scale && (cell.unit ?? unit) === unit)
  return isAlike ? withMeasure(asking, number, unit, scale) : number
}

/** Works out the model's formula, and shows it over its figures. Null if it is no arithmetic on the sources' figures. */
export function calculate({ asking, given, query }: Plan, written: string): Body | null {
  const parsed = parseFormula(written)
  if (parsed === null || !Number.isFinite(evaluate(parsed))) return null
  const lacksPercent = ASKS_FOR_PERCENT.test(asking.question) && dividesFigures(parsed) && !/\b100\b/.test(written)
  const formula = lacksPercent ? { operator: '*', left: parsed, right: 100 } : parsed
  const { figures, missing, doubtful } = inputsOf(formula, query.text, figuresIn(asking.needs.db, given))
  if (figures.length === 0) return null
  const scales = new Set(figures.flatMap(({ cell }) => (cell && cell.unit !== '%' ? cell.scale : [])))
  const listed = figures.map((figure) => figureAsSentence(asking, figure))
  const verdict = ((): Pick<Judged, 'support' | 'reason' | 'note'> => {
    if (missing.length > 0)
      return {
        support: 'unsupported',
        reason: 'figure_missing',
        note: notice('verdict.inputMissing', { figures: missing.map((value) => formatNumber(value)).join(', ') }),
      }
    if (doubtful.length > 0 || scales.size > 1)
      return { support: 'partial', reason: 'doubtful', note: notice('verdict.inputDoubtful') }
    return { support: 'supported', reason: typeof formula === 'number' ? listed[0]?.reason : 'computed' }
  })()
  if (typeof formula === 'number') return sentenceBody({ ...(listed[0] as Judged), ...verdict })
  const text = `${formatFormula(formula)} = ${resultOf(asking, formula, figures)}`
  const result = { text, note: notice('verdict.workedOut'), ...verdict, lines: [] }
  return joinBodies([
    sentenceBody({ ...result, lines: figures.map(({ line }) => line) }),
    ...listed.map((one) => sentenceBody(one, 'item')),
  ])
}
