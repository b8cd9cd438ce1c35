import jsep from 'jsep'

const MOST_CHARS = 400
const SIGNS: Record<string, string> = { '+': '+', '-': '−', '*': '×', '/': '÷' }
const APPLY: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
}

/** A number, or one of the four operations on two formulas. */
export type Formula = number | { operator: string; left: Formula; right: Formula }

function fromTree(node: jsep.Expression): Formula {
  const { type, operator, value, argument, left, right } = node as jsep.Expression & Record<string, never>
  if (type === 'Literal' && typeof value === 'number') return value
  if (type === 'UnaryExpression' && operator === '-') {
    const inner = fromTree(argument as never)
    return typeof inner === 'number' ? -inner : { operator: '*', left: -1, right: inner }
  }
  if (type === 'BinaryExpression' && APPLY[String(operator)])
    return { operator: String(operator), left: fromTree(left as never), right: fromTree(right as never) }
  throw new Error('not arithmetic')
}

/** Null unless the text is plain arithmetic. Separators, currencies and a result after "=" are passed over. */
export function parseFormula(text: string): Formula | null {
  const plain = (text.split('=').find((side) => /\d/.test(side)) ?? '')
    .replace(/(?<=\d),(?=\d{3}\b)|[\p{Sc}%]|\b(?:thousand|million|billion)s?\b/gu, '')
    .replace(/[−–×x÷[\]]/g, (sign) => ({ '×': '*', x: '*', '÷': '/', '[': '(', ']': ')' })[sign] ?? '-')
  try {
    return plain.length > MOST_CHARS ? null : fromTree(jsep(plain))
  } catch {
    return null
  }
}

export const evaluate = (formula: Formula): number =>
  typeof formula === 'number'
    ? formula
    : (APPLY[formula.operator]?.(evaluate(formula.left), evaluate(formula.right)) ?? Number.NaN)

/** Its numbers from left to right. `isFactor`: it only multiplies or divides the rest, as 100 or a count does. */
export function numbersOf(formula: Formula, isFactor = false): { value: number; isFactor: boolean }[] {
  if (typeof formula === 'number') return [{ value: formula, isFactor }]
  const { operator, left, right } = formula
  const isLessOne = operator === '-' && right === 1 && typeof left !== 'number'
  return [...numbersOf(left, operator === '*'), ...numbersOf(right, operator === '*' || operator === '/' || isLessOne)]
}

export const formatNumber = (value: number, decimals = 6) =>
  (value || 0).toLocaleString('en', { maximumFractionDigits: decimals }).replace('-', '−')

/** To two decimals, or for a small number to four digits. */
export const formatResult = (value: number) =>
  formatNumber(
    value,
    Math.abs(value) < 1 && value !== 0 ? Math.min(12, 3 - Math.floor(Math.log10(Math.abs(value)))) : 2,
  )

function rankOf(formula: Formula): number {
  if (typeof formula === 'number') return 3
  return '*/'.includes(formula.operator) ? 2 : 1
}

/** As a person would write it, with only the brackets that it needs. */
export function formatFormula(formula: Formula): string {
  if (typeof formula === 'number') return formatNumber(formula)
  const { operator, left, right } = formula
  const side = (part: Formula, needsBrackets: boolean) =>
    needsBrackets ? `(${formatFormula(part)})` : formatFormula(part)
  const isNegative = typeof right === 'number' && right < 0
  return `${side(left, rankOf(left) < rankOf(formula))} ${SIGNS[operator]} ${side(right, isNegative || rankOf(right) <= rankOf(formula))}`
}
