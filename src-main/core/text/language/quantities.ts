import { fold } from './fold'

type Unit = 'percent' | 'hour' | 'day' | 'week' | 'month' | 'year'

/** A number in a text, however it is written. */
export type Quantity = {
  text: string
  /** More than one where the writing is ambiguous: 1.234 is also 1234 in German. */
  values: number[]
  /** The size of its last digit: 0.1 for "4.5", 100,000 for "1.2 million". */
  precision: number
  unit: Unit | null
  /** It names a month of the year. */
  isMonth: boolean
  /** It may be no number at all, like "one" in "one of them" or 十 in 十分. */
  isDoubtful: boolean
  /** It numbers something, such as a clause, and measures nothing. */
  isLabel: boolean
}

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const ORDINALS =
  `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/)
const GERMAN = 'zwei drei vier funf sechs sieben acht neun zehn elf zwolf'.split(' ')
const WORD_VALUES = new Map([
  ...SMALL.map((word, i) => [word, i] as const),
  ...TENS.map((word, i) => [word, 20 + 10 * i] as const),
  ...ORDINALS.map((word, i) => [word, i + 1] as const),
  ...GERMAN.map((word, i) => [word, i + 2] as const),
  ['twice', 2],
])
const SCALES = new Map(
  Object.entries({
    ...{ dozen: 12, hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
    ...{ millionen: 1e6, mio: 1e6, milliarden: 1e9, milliarde: 1e9, mrd: 1e9, mn: 1e6, bn: 1e9 },
    ...{ 万亿: 1e12, 千亿: 1e11, 百亿: 1e10, 千万: 1e7, 百万: 1e6, 亿: 1e8, 万: 1e4, 千: 1e3, 百: 1e2, 十: 10 },
  }),
)
const MONEY_SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 }
const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const UNITS: [Unit, RegExp][] = [
  ['percent', /^\)? ?(?:%|per ?cent|prozent|个百分点)/],
  ['hour', /^\)?[ -]?(?:hours?\b|stunden?\b|个?小时)/],
  ['day', /^\)?[ -]?(?:(?:business |calendar |working )?days?\b|tag(?:en?)?\b|(?:个工作|个自然)?[日天])/],
  ['week', /^\)?[ -]?(?:weeks?\b|wochen?\b|周|个?星期)/],
  ['month', /^\)?[ -]?(?:months?\b|monat(?:en?)?\b|个月)/],
  ['year', /^\)?[ -]?(?:years?\b|jahr(?:en?)?\b|年)/],
]
const MAX_ROUNDING = 0.05
const BEFORE_LABEL = /(?:\b(?:section|clause|article|schedule|table|figure|page|note) |§ ?)$/
const CHINESE_DIGITS = '零一二三四五六七八九'
const CHINESE_MEASURE = /^[个名人位次元日天年月周倍件份家台条款项岁米吨]/

const longestFirst = (words: Iterable<string>) => [...words].sort((a, b) => b.length - a.length).join('|')
const NUMBER_WORD = `(?:${longestFirst(WORD_VALUES.keys())})\\b`
const SCALE_WORD = '(?:dozen|hundred|thousand|million|billion|trillion)\\b'
const UNDER_HUNDRED = `(?:(?:${TENS.join('|')})[ -]${NUMBER_WORD}|${NUMBER_WORD})`
const QUANTITY = new RegExp(
  [
    `(?<digits>\\d+(?:[.,]\\d+){0,6})(?:st|nd|rd|th)?(?: ?(?<scale>${longestFirst(SCALES.keys())})(?![a-z])|(?<letter>[kmb])\\b)?`,
    `\\b(?<words>(?:an?(?= ${SCALE_WORD})|${UNDER_HUNDRED})(?:(?: ${SCALE_WORD}){1,2}(?:(?: and)? ${UNDER_HUNDRED})?){0,4})`,
    '(?<percent>百分之)?(?<chinese>[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]{0,20}(?:点[零一二三四五六七八九]{1,6}[万亿]?)?)',
  ].join('|'),
  'g',
)
const MONTH = new RegExp(`\\b(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}t?`).join('|')})\\b`, 'g')

type Numeral = { value: number; precision: number }

function digitReadings(digits: string): Numeral[] {
  const read = (plain: string) => ({ value: Number(plain), precision: 10 ** -(plain.split('.')[1]?.length ?? 0) })
  const readings = []
  if (/^(?:\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.\d+)?$/.test(digits)) readings.push(read(digits.replaceAll(',', '')))
  if (/^(?:\d+,\d{1,2}|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)$/.test(digits)) {
    readings.push(read(digits.replaceAll('.', '').replace(',', '.')))
  }
  return readings
}

/** Folds digits and multipliers, as in "two hundred five" or 二百零五, into one value. */
function accumulate(parts: readonly { value: number; isScale: boolean }[], sectionFrom: number): number {
  let [total, section, current] = [0, 0, 0]
  for (const { value, isScale } of parts) {
    if (!isScale) current += value
    else if (value < sectionFrom) [section, current] = [section + (current || 1) * value, 0]
    else if (total > 0 && total < value) [total, section, current] = [(total + section + current) * value, 0, 0]
    else [total, section, current] = [total + (section + current || 1) * value, 0, 0]
  }
  return total + section + current
}

function wordReading(words: string): Numeral {
  const parts = words
    .split(/[ -]/)
    .map((word) => ({ value: SCALES.get(word) ?? WORD_VALUES.get(word) ?? 0, isScale: SCALES.has(word) }))
  const last = parts.at(-1)
  return { value: accumulate(parts, 1000), precision: last?.isScale && last.value > 1000 ? last.value : 1 }
}

function chineseReading(numeral: string): Numeral {
  const digit = (character: string) => CHINESE_DIGITS.indexOf(character.replace('〇', '零').replace('两', '二'))
  const asDigits = (text: string) => [...text].map(digit).join('')
  const [whole = '', rest = ''] = numeral.split('点')
  const fraction = rest.replace(/[万亿]$/, '')
  const scale = SCALES.get(rest.slice(fraction.length)) ?? 1
  const parts = [...whole].map((character) => ({
    value: SCALES.get(character) ?? digit(character),
    isScale: SCALES.has(character),
  }))
  // Years are written digit by digit: 二〇二四.
  const integer = parts.some((part) => part.isScale) ? accumulate(parts, 1e4) : Number(asDigits(whole))
  return { value: Number(`${integer}.${asDigits(fraction)}0`) * scale, precision: 10 ** -fraction.length * scale }
}

const plain = (text: string, value: number, isMonth: boolean): Quantity => ({
  text,
  values: [value],
  precision: 1,
  unit: null,
  isMonth,
  isDoubtful: false,
  isLabel: false,
})

function fromMatch({ 0: text, index, input, groups = {} }: RegExpExecArray): Quantity[] {
  const before = input.slice(Math.max(0, index - 12), index)
  // In "27 to 30%", the unit at the end is also the first number's.
  const after = input.slice(index + text.length, index + text.length + 32)
  const afterRange = after.replace(/^ ?(?:[-–~至到]|to|and|or) ?[\d.]+/, '')
  const { digits, words, chinese = '' } = groups
  const isMoney = /[$€£¥] ?$/.test(before)
  const scale = SCALES.get(groups.scale ?? '') ?? (isMoney ? MONEY_SCALES[groups.letter ?? ''] : 1) ?? 1
  const readings = digits ? digitReadings(digits) : [words ? wordReading(words) : chineseReading(chinese)]
  // 12.03.2024 and 1,2,3 are several numbers.
  if (!readings[0]) return text.split(/[.,]/).map((part) => plain(part, Number.parseInt(part, 10), true))
  const unit = groups.percent ? 'percent' : (UNITS.find(([, pattern]) => pattern.test(afterRange))?.[0] ?? null)
  const isVagueWord = words !== undefined && (words === 'one' || ORDINALS.includes(words)) && unit === null
  const isVagueChinese =
    chinese !== '' && unit === null && (chinese === '一' || !(CHINESE_MEASURE.test(after) || /[万亿]$/.test(chinese)))
  return [
    {
      text,
      values: readings.map(({ value }) => value * scale),
      precision: readings[0].precision * scale,
      unit,
      isMonth: /^ ?月/.test(after) || /^[-/]\d/.test(after),
      isDoubtful: isVagueWord || isVagueChinese,
      isLabel: BEFORE_LABEL.test(before),
    },
  ]
}

export function quantitiesOf(text: string): Quantity[] {
  const months = [...text.matchAll(MONTH)].map(({ 0: name, index }) => ({
    ...plain(name, MONTHS.findIndex((month) => month.startsWith(name)) + 1, true),
    // Away from a number, "May" and "Mar" are as likely a verb or a name.
    isDoubtful: name.length === 3 && !/\d/.test(text.slice(Math.max(0, index - 6), index + name.length + 4)),
  }))
  return [...[...fold(text).matchAll(QUANTITY)].flatMap(fromMatch), ...months]
}

export const isNumberWord = (folded: string) =>
  /^\d|^(?:st|nd|rd|th|percent|[零〇一二两三四五六七八九十百千万亿]+|百分之.*)$/.test(folded) ||
  (WORD_VALUES.has(folded) && !ORDINALS.includes(folded)) ||
  SCALES.has(folded)

/** The multiplier that a table's heading gives its figures, as in "in millions" or 单位：万元. */
export function statedScale(text: string): number | null {
  const word = /\b(?:in|of) (thousand|million|billion)s\b|[$€£] ?(million|billion)|(百万|亿|万|千)[美欧港]?元/.exec(
    fold(text),
  )
  return SCALES.get(word?.[1] ?? word?.[2] ?? word?.[3] ?? '') ?? null
}

/** Whether `value` is what the claim says, to the digit that the claim gives. */
export function roundsTo(value: number, claim: Quantity): boolean {
  // A whole number is exact; "4.5" and "2 million" are what a closer figure would be rounded to.
  const isRounded = claim.precision !== 1 || claim.unit === 'percent'
  const tolerance = isRounded ? claim.precision * 0.500001 : 0
  return claim.values.some((claimed) => Math.abs(claimed - value) <= tolerance + 1e-13 * Math.abs(value))
}

/** Whether the source states the claimed quantity. `scale` is the source's table's multiplier, if any. */
export function states(source: Quantity, claim: Quantity, scale: number | null = null): boolean {
  if (/^\p{Lu}/u.test(claim.text) && !source.isMonth) return false
  if (source.isLabel && !isYear(source))
    return !claim.unit && source.values.some((value) => claim.values.includes(value))
  if (claim.unit && source.unit && claim.unit !== source.unit) return false
  // 1.5% does round to 2%, but nobody who signed for the one means the other.
  const isClose = (value: number) =>
    roundsTo(value, claim) && claim.values.some((claimed) => Math.abs(claimed - value) <= MAX_ROUNDING * value)
  return source.values.some((value) => isClose(value) || (scale !== null && isClose(value * scale)))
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
