import { presence } from '../text/language/match'
import { isYear, type Quantity, statedScale } from '../text/language/quantities'
import { derive, type Operand } from './arithmetic'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { statedIn } from './select-lines'

/** With more numbers than this to choose from, a match would prove little. */
const MAX_OPERANDS = 12

export type FigureCheck = {
  /** Figures that the lines neither state nor yield. */
  missing: Quantity[]
  /** How each computed figure was confirmed. */
  computed: string[]
  /** The lines that hold their operands. */
  operandLines: CandidateLine[]
}

function operandsOf(
  lines: readonly CandidateLine[],
  isWanted: (quantity: Quantity, line: CandidateLine) => boolean,
): Operand<CandidateLine>[] {
  return lines.flatMap((line) => {
    const figures = line.quantities.filter((quantity) => !quantity.isDoubtful && !quantity.isMonth && !isYear(quantity))
    return figures.flatMap((quantity, column) => {
      const {
        text,
        unit,
        values: [printed = 0],
      } = quantity
      const year = (line.years.length === figures.length && line.years[column]) || null
      const value = printed * (unit ? 1 : (line.scale ?? 1))
      return isWanted(quantity, line)
        ? { text: unit === 'percent' ? `${text}%` : text, printed, value, year, origin: line }
        : []
    })
  })
}

/**
 * A figure cannot be borrowed from a line about something else when the line that the sentence is really about gives
 * another figure of the same kind.
 */
function isOverruled(claim: Claim, figure: Quantity, line: CandidateLine, main: CandidateLine | undefined): boolean {
  if (!main || line === main || !figure.unit) return false
  const rival = main.quantities.some(
    (other) => other.unit === figure.unit && !claim.quantities.some((own) => statedIn([other], own)),
  )
  const addsWords = claim.keywords.some((word) => presence(word, line.terms) > 0 && presence(word, main.terms) === 0)
  return rival && !addsWords
}

/** Checks each figure of a claim against its lines. `earlier` are the lines that the sentences before it cited. */
export function checkFigures(
  claim: Claim,
  lines: readonly CandidateLine[],
  earlier: readonly CandidateLine[],
): FigureCheck {
  const result: FigureCheck = { missing: [], computed: [], operandLines: [] }
  const holds = (line: CandidateLine, figure: Quantity) =>
    statedIn(line.quantities, figure, line.scale) || statedIn(line.setting.quantities, figure)
  const isStated = (figure: Quantity) =>
    lines.some((line) => holds(line, figure) && !isOverruled(claim, figure, line, lines[0]))
  const isRepeated = (quantity: Quantity, line: CandidateLine) =>
    claim.quantities.some((figure) => statedIn([quantity], figure, line.scale))
  const repeated = operandsOf(lines, isRepeated)
  // A sentence that gives its operands must follow from those.
  const pools =
    repeated.length > 1
      ? [repeated]
      : [lines, [...new Set([...lines, ...earlier])]].map((pool) => operandsOf(pool, () => true))

  for (const figure of claim.quantities.filter((quantity) => !isStated(quantity))) {
    const [computation] =
      isYear(figure) || figure.isMonth
        ? []
        : pools.flatMap((pool) => derive(figure, claim.text, pool.slice(0, MAX_OPERANDS)) ?? [])
    if (!computation) result.missing.push(figure)
    else {
      result.computed.push(`${computation.formula} = ${figure.text}${figure.unit === 'percent' ? '%' : ''}`)
      result.operandLines.push(...computation.origins)
    }
  }
  return result
}

/** Smaller figures in a table "in millions" are often prices per share. */
const LEAST_SCALED_AMOUNT = 100

/** "$44,538" from a table in millions. A row of an answer's own table may have the scale in its header. */
export function amountsWithoutScale({ text, quantities }: Claim, lines: readonly CandidateLine[]): Quantity[] {
  if (statedScale(text) || text.includes(' | ') || /per (?:\w+ )?share/i.test(text)) return []
  return quantities.filter((figure) => {
    const [value = 0] = figure.values
    const isMoney = ['$', '€', '£', '¥'].some((sign) => text.includes(sign + figure.text))
    const printing = lines.filter((line) => statedIn(line.quantities, figure))
    const isScaled = ({ scale, quantities: own }: CandidateLine) =>
      scale && own.some(({ values }) => values[0] === value)
    return isMoney && value >= LEAST_SCALED_AMOUNT && printing.length > 0 && printing.every(isScaled)
  })
}
