import { notice } from '../../../contract/notice'
import { presence } from '../../text/language/match'
import { isYear, type Quantity, quantitiesOf } from '../../text/language/quantities'
import type { CandidateLine } from '../candidates'
import type { Claim } from '../claim'
import { derive, type Operand } from './arithmetic'
import { differenceBetween, hasNumber, kindOf, statedIn } from './compare'
import { directionOf, saysNegative } from './direction'
import type { Finding } from './finding'
import { isAmount, phrasesAround } from './named-cells'

/** With more figures than this in a line, the sentence has to name those that it computes from. */
const MOST_UNNAMED_OPERANDS = 3

const withPeriod = ({ written, periods }: Quantity) => (periods[0] ? `${written} per ${periods[0]}` : written)

function differs(figure: Quantity, source: Quantity, line: CandidateLine, isSure: boolean): Finding {
  const isPeriod = differenceBetween(source, figure) === 'period'
  const [said = '', stated = ''] = [figure, source].map((each) => (isPeriod ? withPeriod(each) : each.written))
  const note = notice('verdict.differs', { said: `“${said}”`, source: `“${stated}”` })
  const differing = { said: [figure.written], source: [source.written] }
  return {
    figure,
    lines: [line],
    fault: { support: isSure ? 'unsupported' : 'partial', reason: 'figure_differs', note, differing },
  }
}

function holds(line: CandidateLine, figure: Quantity, claim: Claim): boolean {
  const hasSign = (source: Quantity) =>
    source.isNegative === figure.isNegative || saysNegative(source.isNegative ? claim.text : line.text)
  return statedIn(line.quantities.filter(hasSign), figure, line.scale) || statedIn(line.setting.quantities, figure)
}

/** The main line's figures of the same kind that the sentence does not repeat. */
const rivalsOf = (figure: Quantity, claim: Claim, main: CandidateLine) =>
  main.quantities.filter(
    (other) =>
      !other.isDoubtful &&
      kindOf(other) !== null &&
      kindOf(other) === kindOf(figure) &&
      !claim.quantities.some((own) => statedIn([other], own)),
  )

/** The line that states a figure. It cannot be borrowed from a line about something else when the main one gives another. */
export function stated(figure: Quantity, claim: Claim, lines: readonly CandidateLine[]): Finding | null {
  const [main] = lines
  const addsWords = (line: CandidateLine) =>
    claim.keywords.some((word) => presence(word, line.terms) > 0 && main && presence(word, main.terms) === 0)
  const isBorrowed = (line: CandidateLine) =>
    main && line !== main && !isYear(figure) && rivalsOf(figure, claim, main).length > 0 && !addsWords(line)
  const line = lines.find((each) => holds(each, figure, claim) && !isBorrowed(each))
  return line ? { figure, lines: [line] } : null
}

/** A year beside a figure puts it in order, and so do "from" and "to". */
function operandsIn(text: string, figures: readonly Quantity[]): Operand[] {
  const phrases = phrasesAround(text, figures)
  return figures.map(({ written, values: [value = 0], isNegative, unit, start }, i) => {
    const years = quantitiesOf(phrases[i] ?? '').filter(isYear)
    const side = /\b(from|to) $|([从由]|[至到])$/.exec(text.slice(0, start))?.[0].trim()
    const year = years.length === 1 ? (years[0]?.values[0] ?? null) : null
    const when = side ? Number(/to|至|到/.test(side)) : year
    return { text: written, value: isNegative ? -value : value, scale: 1, isPercent: unit === 'percent', when }
  })
}

/** From the figures that the sentence itself repeats, or else from the few of one kind that its lines give. */
export function computed(figure: Quantity, claim: Claim, lines: readonly CandidateLine[]): Finding | null {
  const amountsIn = (quantities: readonly Quantity[]) => quantities.filter((each) => isAmount(each) && !each.isDoubtful)
  const repeated = amountsIn(claim.quantities).filter((own) => lines.some((line) => holds(line, own, claim)))
  const given = lines.flatMap((line) => {
    const own = amountsIn(line.cells ? [] : line.quantities)
    return operandsIn(line.text, own).map((operand, i) => ({ ...operand, line, kind: own[i] && kindOf(own[i]) }))
  })
  const pools =
    repeated.length > 1
      ? [operandsIn(claim.text, repeated).map((operand) => ({ ...operand, line: lines[0] }))]
      : [given.filter(({ line }) => line === lines[0]), given]
          .flatMap((pool) => [...Map.groupBy(pool, ({ kind }) => kind).values()])
          .filter(({ length }) => length <= MOST_UNNAMED_OPERANDS)
  for (const pool of pools) {
    const formula = derive(figure, claim.text, pool)
    const [a, b] = pool
    const moved = a?.when != null && b?.when != null ? Math.sign((b.value - a.value) * (b.when - a.when)) : 0
    if (formula && moved * directionOf(claim.text) >= 0)
      return { figure, formula, lines: [...new Set(pool.flatMap(({ line }) => line ?? []))] }
  }
  return null
}

/** Why a figure is not confirmed. `isClose`: the first line is plainly about the same thing as the sentence. */
export function refuted(figure: Quantity, claim: Claim, lines: readonly CandidateLine[], isClose: boolean): Finding {
  for (const line of lines) {
    const twin = line.quantities.find((source) => hasNumber(source, figure) && differenceBetween(source, figure))
    if (twin) return differs(figure, twin, line, isClose && line === lines[0])
  }
  const [main] = lines
  const [rival, ...others] = main && isClose ? rivalsOf(figure, claim, main) : []
  if (main && rival && others.length === 0) return differs(figure, rival, main, true)
  const note = notice('verdict.unconfirmed', { figures: `“${figure.written}”` })
  const differing = { said: [figure.written], source: [] }
  return { figure, lines: [], fault: { support: 'unsupported', reason: 'figure_missing', note, differing } }
}
