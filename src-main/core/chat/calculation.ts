import { notice } from '../../contract/notice'
import { namesOf } from '../calculate/cell-names'
import { type Figure, figuresIn, type Inputs, inputsOf, misplaced } from '../calculate/figures'
import {
  evaluate,
  type Formula,
  formatFormula,
  formatNumber,
  formatResult,
  numbersOf,
  parseFormula,
} from '../calculate/formula'
import { type Calculation, formulaOf } from '../calculate/operations'
import { columnNameOf } from '../check/figures/named-cells'
import type { Judged } from '../evidence/cite'
import type { Asking } from './asking'
import { type Body, joinBodies, quotation, sentenceBody } from './body'
import type { Move } from './moves'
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

/** `relative` is the same change in per cent. */
type Worked = Inputs & { formula: Formula; relative?: Formula | null }

function fromFormula({ asking, query }: Plan, written: string, all: readonly Figure[]): Worked | null {
  const parsed = parseFormula(written)
  if (parsed === null) return null
  const lacksPercent = ASKS_FOR_PERCENT.test(asking.question) && dividesFigures(parsed) && !/\b100\b/.test(written)
  const formula = lacksPercent ? { operator: '*', left: parsed, right: 100 } : parsed
  return { formula, ...inputsOf(formula, query.text, all) }
}

function fromNames(
  { query }: Plan,
  calculation: Calculation,
  names: readonly string[],
  all: readonly Figure[],
): Worked | null {
  const named = namesOf(all)
  const figures = [...new Set(names)].flatMap((name) => named.get(name) ?? [])
  // Several figures that are only read are listed, and the first stands for them.
  const formula = formulaOf(calculation, calculation === 'read' ? figures.slice(0, 1) : figures)
  if (formula === null || names.some((name) => !named.has(name))) return null
  const isLacking = calculation !== 'read' && figures.length < 2
  const ofOneRow =
    calculation === 'difference' &&
    new Set(figures.map(({ line }) => line)).size === 1 &&
    figures.every(({ cell }) => cell?.unit !== '%' && /\d{4}/.test(cell?.header ?? ''))
  const relative = ofOneRow && !isLacking ? formulaOf('percentage change', figures) : null
  return {
    formula,
    relative,
    figures,
    missing: [],
    doubtful: isLacking ? figures : misplaced(query.text, figures, all),
  }
}

function verdictOn({ figures, missing, doubtful }: Worked): Pick<Judged, 'support' | 'reason' | 'note'> | null {
  const scales = new Set(figures.flatMap(({ cell }) => (cell && cell.unit !== '%' ? cell.scale : [])))
  const absent = missing.map((value) => formatNumber(value)).join(', ')
  if (absent)
    return {
      support: 'unsupported',
      reason: 'figure_missing',
      note: notice('verdict.inputMissing', { figures: absent }),
    }
  // Nothing says what a figure in prose is the figure of.
  return doubtful.length > 0 || scales.size > 1 || figures.some(({ cell }) => !cell)
    ? { support: 'partial', reason: 'doubtful', note: notice('verdict.inputDoubtful') }
    : null
}

const isBare = ({ cell, written }: Figure) => (cell ? !cell.header && !cell.unit : /^[\d.,]+$/.test(written))

/** Numbers with no unit or header, picked from text here and there, may as well be a note's mark and a page's number. */
const areStray = (figures: readonly Figure[]) =>
  figures.every(isBare) && figures.some(({ cell }) => !cell) && new Set(figures.map(({ line }) => line)).size > 1

/** Where the best match of all is a sentence, the document may state the figure itself. */
function statedIn({ promptLines, confidence }: Plan, figures: readonly Figure[]): Body {
  const top = promptLines.filter(({ relevance, cells }) => relevance === 1 && !cells && confidence >= 0)
  return quotation(top.filter((line) => /\d/.test(line.text) && !figures.some((figure) => figure.line === line)))
}

/** Works out what the model asks for, and shows the formula over its figures. Null if it is no arithmetic on the sources. */
export function calculate(plan: Plan, move: Extract<Move, { kind: 'formula' | 'calculation' }>): Body | null {
  const { asking, promptLines } = plan
  const all = figuresIn(asking.needs.db, promptLines)
  const worked =
    move.kind === 'formula'
      ? fromFormula(plan, move.formula, all)
      : fromNames(plan, move.calculation, move.figures, all)
  if (!worked || worked.figures.length === 0 || !Number.isFinite(evaluate(worked.formula))) return null
  const { formula, figures } = worked
  if (areStray(figures)) return null
  const listed = figures.map((figure) => figureAsSentence(asking, figure))
  // A figure in prose means little without its sentence.
  const read = ({ cell, line }: Figure, i: number) =>
    cell ? sentenceBody({ ...(listed[i] as Judged), ...verdictOn(worked) }) : quotation([line])
  if (typeof formula === 'number') return joinBodies([...figures.map(read), statedIn(plan, figures)])
  const relative = worked.relative ? evaluate(worked.relative) : Number.NaN
  const inPercent = Number.isFinite(relative) ? ` (${formatNumber(relative, 1)}%)` : ''
  const result: Judged = {
    text: `${formatFormula(formula)} = ${resultOf(asking, formula, figures)}${inPercent}`,
    lines: figures.map(({ line }) => line),
    ...(verdictOn(worked) ?? { support: 'supported', reason: 'computed', note: notice('verdict.workedOut') }),
  }
  return joinBodies([sentenceBody(result), ...listed.map((one) => sentenceBody(one, 'item')), statedIn(plan, figures)])
}
