import { foldInPlace } from './fold'
import { chineseReading, digitReadings, NUMERAL, ORDINALS, SCALES, WORD_VALUES, wordReading } from './numerals'
import { type Qualifiers, qualifiersAround } from './qualifiers'

/** A number in a text, however it is written. */
export type Quantity = Qualifiers & {
  /** The number alone, folded. */
  text: string
  /** As it stands in the text, with its sign, currency and unit. */
  written: string
  start: number
  /** Without the sign. More than one where the writing is ambiguous: 1.234 is also 1234 in German. */
  values: number[]
  /** The size of its last digit: 0.1 for "4.5", 100,000 for "1.2 million". */
  precision: number
  /** It has a multiplier such as "million". */
  isScaled: boolean
  /** It names a month of the year. */
  isMonth: boolean
  /** It may be no number at all, like "one" in "one of them" or 十 in 十分. */
  isDoubtful: boolean
  /** It numbers something, such as a clause, and measures nothing. */
  isLabel: boolean
}

const MONEY_SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 }
export const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const MONTH = new RegExp(`\\b(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}t?`).join('|')})\\b`, 'g')
const AROUND_CHARS = 70
const BEFORE_LABEL = /(?:\b(?:section|clause|article|schedule|table|figure|page|note) |§ ?)$/
const CHINESE_MEASURE = /^[个名人位次元日天年月周倍件份家台条款项岁米吨]/

export const bareQuantity = (text: string, value: number, start = 0): Quantity => ({
  text,
  written: text,
  start,
  values: [value],
  precision: 1,
  isNegative: false,
  currencies: [],
  unit: null,
  measure: null,
  periods: [],
  isScaled: false,
  isMonth: false,
  isDoubtful: false,
  isLabel: false,
})

function fromMatch({ 0: text, index, input, groups = {} }: RegExpExecArray, original: string): Quantity[] {
  const end = index + text.length
  const before = input.slice(Math.max(0, index - AROUND_CHARS), index)
  const after = input.slice(end, end + AROUND_CHARS)
  // A raised mark, or a note's number.
  if (before.endsWith('^')) return []
  const { digits, words, chinese = '', letter = '' } = groups
  const readings = digits ? digitReadings(digits) : [words ? wordReading(words) : chineseReading(chinese)]
  // 12.03.2024 and 1,2,3 are several numbers.
  if (!readings[0])
    return text
      .split(/[.,]/)
      .map((part) => ({ ...bareQuantity(part, Number.parseInt(part, 10), index), isMonth: true }))
  const { reach, ...qualifiers } = qualifiersAround(before, after)
  const scale = SCALES.get(groups.scale ?? '') ?? (qualifiers.currencies.length > 0 ? MONEY_SCALES[letter] : 1) ?? 1
  const unit = groups.percent ? 'percent' : qualifiers.unit
  const isVagueWord = words !== undefined && (words === 'one' || ORDINALS.includes(words))
  const isVagueChinese =
    chinese !== '' && (chinese === '一' || !(CHINESE_MEASURE.test(after) || /[万亿]$/.test(chinese)))
  return [
    {
      ...qualifiers,
      text,
      written: original.slice(index - reach[0], end + reach[1]),
      start: index - reach[0],
      values: readings.map(({ value }) => value * scale),
      precision: readings[0].precision * scale,
      unit,
      isScaled: scale > 1 || readings[0].precision > 1,
      isMonth: /^ ?月/.test(after) || /^[-/]\d/.test(after),
      isDoubtful: unit === null && qualifiers.currencies.length === 0 && (isVagueWord || isVagueChinese),
      isLabel: BEFORE_LABEL.test(before),
    },
  ]
}

export function quantitiesOf(text: string): Quantity[] {
  const months = [...text.matchAll(MONTH)].map(({ 0: name, index }) => ({
    ...bareQuantity(name, MONTHS.findIndex((month) => month.startsWith(name)) + 1, index),
    isMonth: true,
    // Away from a number, "May" and "Mar" are as likely a verb or a name.
    isDoubtful: name.length === 3 && !/\d/.test(text.slice(Math.max(0, index - 6), index + name.length + 4)),
  }))
  return [...[...foldInPlace(text).matchAll(NUMERAL)].flatMap((match) => fromMatch(match, text)), ...months]
}

export const isNumberWord = (folded: string) =>
  /^\d|^(?:st|nd|rd|th|percent|[零〇一二两三四五六七八九十百千万亿]+|[壹贰叁肆伍陆柒捌玖拾佰仟万]+|百分之.*)$/.test(
    folded,
  ) ||
  (WORD_VALUES.has(folded) && !ORDINALS.includes(folded)) ||
  SCALES.has(folded)

/** Whether `value` is what the claim says, to the digit that the claim gives. */
export function roundsTo(value: number, claim: Quantity): boolean {
  // A whole number is exact; "4.5" and "2 million" are what a closer figure would be rounded to.
  const isRounded = claim.precision !== 1 || claim.unit === 'percent'
  const tolerance = isRounded ? claim.precision * 0.500001 : 0
  return claim.values.some((claimed) => Math.abs(claimed - value) <= tolerance + 1e-13 * Math.abs(value))
}

export const YEAR = /\b(?:19|20)\d\d\b/g

export const isYear = ({ text }: Quantity) => /^(?:19|20)\d\d$/.test(text)

/** The words for the kinds of quantity that a text gives: "30 days" is a period, whether or not it says so. */
export function measuresOf(text: string): string {
  const units = quantitiesOf(text).flatMap((quantity) =>
    quantity.isDoubtful || isYear(quantity) ? [] : (quantity.unit ?? []),
  )
  return [
    units.some((unit) => unit !== 'percent') && 'period duration deadline 期限',
    units.includes('percent') && 'rate percentage 比例',
    /[$€£¥] ?\d|\d ?万?元/.test(text) && 'amount 金额',
  ]
    .filter(Boolean)
    .join(' ')
}
