// A cell that holds one figure and little else.

/** `digits` is the number as written, without its sign. `unit` is a currency, a percent sign or a measure. */
export type WrittenFigure = { digits: string; isNegative: boolean; unit: string | null; scale: number | null }

const NOTE_MARK = /\s?(?:\^\S{1,8}|\[\^?\w{1,3}\]|[*†‡]+|(?<=[\d)%])\s?\((?:[a-z]|\d)\))$/
const CURRENCY = String.raw`(?:[A-Z]{1,3})?\p{Sc}|(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|HKD|INR|SEK|NOK|DKK)`
const FIGURE = new RegExp(
  String.raw`^(?<before>[\s(（+\-−–△▲]*(?<currency>${CURRENCY})?[\s(（+\-−–]*)` +
    String.raw`(?<digits>\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?:[.,]\d+)?|\d[\d.,]*\d|\.?\d+)` +
    String.raw`(?<after>\s?[)）]?\s?(?<word>[%‰％]|${CURRENCY}|[\p{L}°µ/²³]{1,12}(?: \p{L}{1,8})?)?\s?[)）]?-?)$`,
  'u',
)
const SCALES: [RegExp, number][] = [
  [/^(?:bn|billions?|mrd)\b/i, 1e9],
  [/^(?:mn|millions?|mio)\b|^百万/i, 1e6],
  [/^thousands?\b|^千(?!克|米|瓦)/i, 1e3],
  [/^[亿億]/, 1e8],
  [/^[万萬]/, 1e4],
]
/** After a currency alone: "5 m" is a length. */
const MONEY_SCALES: Record<string, number> = { k: 1e3, m: 1e6, mm: 1e6, b: 1e9 }
const NIL = /^\p{Sc}?\s?(?:[-–—−]+|n\/?[am]|nil|\*+)\s?%?$/iu
const YEAR_ALONE = /^(?:FY\s?)?(?:19|20)\d\d(?:\s?[-–/]\s?(?:19|20)?\d\d)?\s?(?:[AEF]|年度?)?$/
const DATE =
  /^(?:\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|(?:\d\d?[ -])?\p{L}{3,9}\.?[ -](?:\d\d?,? )?(?:19|20)\d\d|\d{4}年\d\d?月(?:\d\d?日)?)$/u

const bare = (text: string) => text.trim().replace(NOTE_MARK, '')

export function writtenFigure(text: string): WrittenFigure | null {
  const groups = text.length < 60 ? FIGURE.exec(bare(text))?.groups : undefined
  if (!groups) return null
  const { before = '', currency, digits = '', after = '', word = '' } = groups
  const [pattern, named] = SCALES.find(([one]) => one.test(word)) ?? []
  const lettered = currency ? MONEY_SCALES[word.toLowerCase()] : undefined
  const measure = lettered ? '' : (pattern ? word.replace(pattern, '') : word).trim()
  return {
    digits,
    isNegative: /[-−–△▲]/.test(before) || after.endsWith('-') || (/[(（]/.test(before) && /[)）]/.test(after)),
    unit: currency ?? (measure.replace('％', '%') || null),
    scale: named ?? lettered ?? null,
  }
}

/** `nil` is a dash or the like, which stands for no figure. */
export function cellKind(text: string): 'figure' | 'year' | 'date' | 'nil' | 'words' {
  const shown = bare(text)
  if (YEAR_ALONE.test(shown)) return 'year'
  if (DATE.test(shown) && !/^\d{4}\.\d\d?$/.test(shown)) return 'date'
  if (NIL.test(text)) return 'nil'
  const figure = writtenFigure(shown)
  // "12 months" and "3 Year" name columns as often as they fill them.
  return figure && !/^\p{L}{4}/u.test(figure.unit ?? '') ? 'figure' : 'words'
}

/** The decimal mark that a number can only have. Null for 1,234 and 1.234, which could have either. */
export function decimalMarkOf(digits: string): '.' | ',' | null {
  const marks: string[] = digits.match(/[.,]/g) ?? []
  const last = marks.at(-1) as '.' | ',' | undefined
  if (!last) return null
  const other = last === '.' ? ',' : '.'
  if (marks.length > 1 && !marks.includes(other)) return other
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? null : last
}

/** Null where the digits are no number, as in a clause's 1.2.3. `usualMark` settles what they leave open. */
export function numberOf({ digits, isNegative }: WrittenFigure, usualMark: '.' | ','): number | null {
  const mark = decimalMarkOf(digits) ?? usualMark
  const [whole = '', fraction = '0', ...more] = digits.split(mark)
  if (more.length > 0 || !/^\d*$|^\d{1,3}(?:\D\d{2,3})*\D\d{3}$/.test(whole)) return null
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`)
  return Number.isNaN(value) ? null : (isNegative && value ? -1 : 1) * value
}
