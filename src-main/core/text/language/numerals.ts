// Numbers in digits, in English words and in Chinese.

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
export const ORDINALS =
  `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/)
const GERMAN = 'zwei drei vier funf sechs sieben acht neun zehn elf zwolf'.split(' ')
export const WORD_VALUES = new Map([
  ...SMALL.map((word, i) => [word, i] as const),
  ...TENS.map((word, i) => [word, 20 + 10 * i] as const),
  ...ORDINALS.map((word, i) => [word, i + 1] as const),
  ...GERMAN.map((word, i) => [word, i + 2] as const),
  ['twice', 2],
])
export const SCALES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 1e2,
    thousand: 1e3,
    million: 1e6,
    billion: 1e9,
    trillion: 1e12,
    millionen: 1e6,
    mio: 1e6,
    milliarden: 1e9,
    milliarde: 1e9,
    mrd: 1e9,
    mn: 1e6,
    bn: 1e9,
    万亿: 1e12,
    千亿: 1e11,
    百亿: 1e10,
    千万: 1e7,
    百万: 1e6,
    亿: 1e8,
    万: 1e4,
    千: 1e3,
    百: 1e2,
    十: 10,
  }),
)
const CHINESE_DIGITS = '零一二三四五六七八九'

const longestFirst = (words: Iterable<string>) => [...words].sort((a, b) => b.length - a.length).join('|')
const NUMBER_WORD = `(?:${longestFirst(WORD_VALUES.keys())})\\b`
const SCALE_WORD = '(?:dozen|hundred|thousand|million|billion|trillion)\\b'
const UNDER_HUNDRED = `(?:(?:${TENS.join('|')})[ -]${NUMBER_WORD}|${NUMBER_WORD})`
export const NUMERAL = new RegExp(
  [
    `(?<digits>(?<![\\d.,])[1-9]\\d{0,2}(?:[ ']\\d{3}(?!\\d)){1,4}(?:[.,]\\d{1,2}(?!\\d))?(?![.,]\\d)|\\d+(?:[.,]\\d+){0,6})(?:st|nd|rd|th)?(?: ?(?<scale>${longestFirst(SCALES.keys())})(?![a-z])|(?<letter>[kmb])\\b)?`,
    `\\b(?<words>(?:an?(?= ${SCALE_WORD})|${UNDER_HUNDRED})(?:(?: ${SCALE_WORD}){1,2}(?:(?: and)? ${UNDER_HUNDRED})?){0,4})`,
    '(?<percent>百分之)?(?<chinese>[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]{0,20}(?:点[零一二三四五六七八九]{1,6}[万亿]?)?)',
  ].join('|'),
  'g',
)

type Numeral = { value: number; precision: number }

export function digitReadings(written: string): Numeral[] {
  const digits = written.replace(/[ ']/g, '')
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
  let total = 0
  let section = 0
  let current = 0
  for (const { value, isScale } of parts) {
    if (!isScale) current += value
    else if (value < sectionFrom) [section, current] = [section + (current || 1) * value, 0]
    else if (total > 0 && total < value) [total, section, current] = [(total + section + current) * value, 0, 0]
    else [total, section, current] = [total + (section + current || 1) * value, 0, 0]
  }
  return total + section + current
}

export function wordReading(words: string): Numeral {
  const parts = words
    .split(/[ -]/)
    .map((word) => ({ value: SCALES.get(word) ?? WORD_VALUES.get(word) ?? 0, isScale: SCALES.has(word) }))
  const last = parts.at(-1)
  return { value: accumulate(parts, 1000), precision: last?.isScale && last.value > 1000 ? last.value : 1 }
}

export function chineseReading(numeral: string): Numeral {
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
