import type { Cell } from '../../../contract/document'
import { literally } from '../../../contract/patterns'
import type { CellValue, Column } from '../../../contract/table'
import { CLAUSE_NUMBER } from '../../check/candidates'
import { datesOf } from '../../check/figures/dates'
import { foldInPlace } from '../../text/language/fold'
import { ORDINALS } from '../../text/language/numerals'
import { isYear, type Quantity, quantitiesOf } from '../../text/language/quantities'
import { UNSPACED } from '../../text/language/scripts'

/** A value of a column's type that a text gives. `isAmbiguous`: 4/5/2020 is in April or in May. */
export type Candidate = { value: CellValue; written: string; start: number; isAmbiguous?: boolean }

const NUMERIC_DATE =
  /(?<![\d./]|(?:clause|section|§) ?)(?:(\d{4})([/.])(\d\d?)\2(\d\d?)|(\d\d?)([/.-])(\d\d?)\6(\d{4}|(?<=\/)\d\d))(?![\d/])/gi
const ASKS_FOR_COUNT = /\bhow many\b|\bnumber of\b|人数|数量|多少[个名人位件]/i
/** A year of two digits is in this century up to here. */
const LAST_SHORT_YEAR = 69

/** Null for a day that no calendar has. */
function isoDate(year: number, month: number, day: number | null): string | null {
  const date = new Date(Date.UTC(year, month - 1, day ?? 1))
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, day === null ? 7 : 10) : null
}

function numericDate({ 0: written, index: start, ...parts }: RegExpExecArray): Candidate[] {
  if (parts[1]) {
    const text = isoDate(Number(parts[1]), Number(parts[3]), Number(parts[4]))
    return text ? [{ value: { text }, written, start }] : []
  }
  const first = Number(parts[5])
  const second = Number(parts[7])
  const given = Number(parts[8])
  const century = given > LAST_SHORT_YEAR ? 1900 : 2000
  const year = given < 100 ? century + given : given
  const dayFirst = isoDate(year, second, first)
  // Where points part the figures, the day always comes first.
  const monthFirst = parts[6] === '.' ? null : isoDate(year, first, second)
  const text = monthFirst ?? dayFirst
  const isAmbiguous = monthFirst !== null && dayFirst !== null && monthFirst !== dayFirst
  return text ? [{ value: { text }, written, start, isAmbiguous }] : []
}

function datesIn(text: string): Candidate[] {
  const named = datesOf(text).flatMap(({ written, start, parts: [year, month, day = null] }) => {
    const iso = year && month ? isoDate(year, month, day) : null
    return iso ? { value: { text: iso }, written, start } : []
  })
  return [...named, ...[...text.matchAll(NUMERIC_DATE)].flatMap(numericDate)].sort((a, b) => a.start - b.start)
}

/** Without those that are part of a date or number a clause. */
function measuresIn(text: string): Quantity[] {
  const taken = [...datesOf(text), ...datesIn(text), { start: 0, written: CLAUSE_NUMBER.exec(text)?.[0] ?? '' }]
  const isTaken = ({ start }: Quantity) =>
    taken.some((one) => start >= one.start && start < one.start + one.written.length)
  const isOrdinal = ({ text: number }: Quantity) => ORDINALS.includes(number) || /\d(?:st|nd|rd|th)$/.test(number)
  return quantitiesOf(text).filter((one) => !(one.isDoubtful || one.isLabel || isOrdinal(one) || isTaken(one)))
}

function durationsIn(text: string): Candidate[] {
  return measuresIn(text).flatMap((quantity) => {
    const {
      values: [number = 0],
      unit: plain,
      measure,
      start,
    } = quantity
    if (!plain || plain === 'percent' || (plain === 'year' && isYear(quantity))) return []
    const unit = measure === 'business days' ? 'business day' : plain
    const value = { text: `${number} ${unit}${number === 1 ? '' : 's'}`, number, unit }
    return { value, written: /\p{sc=Han}/u.test(quantity.written) ? quantity.written : value.text, start }
  })
}

function amountOf(number: number, unit: string | null, per?: string): CellValue {
  const figure = Math.abs(number).toLocaleString('en', { maximumFractionDigits: 6 })
  const isSign = /^\p{Sc}$/u.test(unit ?? '')
  const unsigned = isSign ? `${unit}${figure}` : `${figure}${unit === '%' ? '' : ' '}${unit ?? ''}`.trim()
  const text = `${number < 0 ? '-' : ''}${unsigned}${per ? ` per ${per}` : ''}`
  return { text, number, ...(unit && { unit }), ...(per && { per }) }
}

/** "$" and "¥" name several currencies, and stay signs. */
function unitOf({ currencies, unit, measure }: Quantity): string | null {
  if (unit === 'percent') return '%'
  if (currencies.length > 1) return currencies.includes('USD') ? '$' : '¥'
  return currencies[0] ?? measure
}

function amountsIn(text: string, isCount: boolean): Candidate[] {
  // In "ten dollars ($10) a day", the figure in brackets says it all.
  const isRepeated = ({ text: number, start, written }: Quantity) =>
    !/\d/.test(number) && /^\s*\(\D{0,4}\d/.test(text.slice(start + written.length))
  const figures = measuresIn(text).filter(
    (figure) => (figure.unit === null || figure.unit === 'percent') && !isRepeated(figure),
  )
  const stated = isCount ? [] : figures.filter((figure) => unitOf(figure) !== null)
  const isBare = (figure: Quantity) => !isYear(figure) && !figure.isMonth && unitOf(figure) === null
  return (stated.length > 0 ? stated : figures.filter(isBare)).map((figure) => {
    const {
      values: [size = 0],
      isNegative,
      periods,
      written,
      start,
    } = figure
    const value = amountOf(isNegative ? -size : size, unitOf(figure), periods.length === 1 ? periods[0] : undefined)
    return { value, written, start }
  })
}

/** Of two choices in the same words, such as "exclusive" and "non-exclusive", the longer counts. */
function choicesIn(text: string, options: readonly string[]): Candidate[] {
  const letter = `[[\\p{L}\\p{N}]--[${UNSPACED}]]`
  const found = options.flatMap((option) => {
    const words = foldInPlace(option)
      .split(/[\s-]+/)
      .map(literally)
    const pattern = new RegExp(`(?<!${letter}|non[\\- ])${words.join('[\\s\\-]*')}(?!${letter})`, 'gv')
    return Array.from(foldInPlace(text).matchAll(pattern), ({ 0: words, index: start }) => ({
      value: { text: option },
      written: option,
      start,
      end: start + words.length,
    }))
  })
  const isInside = (one: (typeof found)[number]) =>
    found.some(({ start, end }) => start <= one.start && one.end <= end && end - start > one.end - one.start)
  return found.filter((one) => !isInside(one)).sort((a, b) => a.start - b.start)
}

export function candidatesIn(
  text: string,
  { type, options, question = '' }: Pick<Column, 'type' | 'options'> & { question?: string },
): Candidate[] {
  if (type === 'date') return datesIn(text)
  if (type === 'duration') return durationsIn(text)
  if (type === 'amount') return amountsIn(text, ASKS_FOR_COUNT.test(question))
  return type === 'choice' ? choicesIn(text, options) : []
}

/** A figure of a table, at its full size. */
export const candidateOfCell = ({ text, value, scale, unit }: Cell): Candidate[] =>
  value === null ? [] : [{ value: amountOf(Number((value * scale).toPrecision(15)), unit), written: text, start: 0 }]

/** "12 months" is not "1 year" here: a value is borne out only by the clause's own figure. */
export const isSameValue = (a: CellValue, b: CellValue) =>
  a.number === undefined ? a.text === b.text : a.number === b.number && agree(a.unit, b.unit) && agree(a.per, b.per)

const SIGNS: Record<string, RegExp> = {
  $: /^(?:US|CA|AU|HK|SG|NZ)D$/,
  '¥': /^(?:CNY|JPY)$/,
  '€': /^EUR$/,
  '£': /^GBP$/,
}
const agree = (a?: string, b?: string) => !a || !b || a === b || Boolean(SIGNS[a]?.test(b) || SIGNS[b]?.test(a))
