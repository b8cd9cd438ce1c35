// What a table's caption, a column's name or a row's label says of the figures under it.

const SCALES: [RegExp, number][] = [
  [/\b(?:billions?|bn|mrd|milliarden|milliards)\b|十[亿億]/i, 1e9],
  [
    /\b(?:millions?|millionen|millones|mn|mio)\b|(?:\p{Sc}|\b(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|HKD|INR|SEK|NOK|DKK)) ?(?:mm?|MM?)\b|百[万萬]/iu,
    1e6,
  ],
  [
    /\b(?:thousands?|tsd|tausend|milliers|TEUR)\b|(?:\p{Sc}|\b(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|HKD|INR|SEK|NOK|DKK) ?|['’(])000(?:s\b|['’]s|\)|$)|\p{Sc} ?k\b|千[元股美港欧円]/iu,
    1e3,
  ],
  [/[亿億][元股美港欧円]/, 1e8],
  [/[万萬][元股美港欧円吨人]/, 1e4],
]
/** "$5 million" in a caption is an amount, and says nothing of the table. */
const AMOUNT = /\d[\d.,]* ?(?:[bm]illion|thousand|bn|mn|[百千万亿]+)/gi
const CURRENCY =
  /(?:\b[A-Z]{1,2})?\p{Sc}(?! ?[1-9])|\b(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|HKD|INR)\b|(?:美|港|欧|日)?元(?=[)）\s]|$)|\b[Dd]ollars\b|\b[Ee]uros?\b/u
const BRACKETED_UNIT = /[(（[](?:in )?([\p{L}%‰°µ][\p{L}/²³%]{0,7})[)）\]]$/u
const PER_SHARE = /\bper (?:\w+ ){0,2}(?:share|unit)\b|\bEPS\b|每股/i
const SHARE_COUNT = /\bshares\b|股数/i
const COUNT = /\b(?:number of|ratio|days)\b|数量|人数/i
const PERCENT = /%|％|\bpercent(?:age)?\b/i

export type Measure = { unit: string | null; scale: number | null }

export const scaleIn = (text: string) => SCALES.find(([pattern]) => pattern.test(text.replace(AMOUNT, '')))?.[1] ?? null

export const currencyIn = (text: string) =>
  CURRENCY.exec(text)?.[0]
    .replace(/^dollars$/i, '$')
    .replace(/^euros?$/i, '€') ?? null

/** What a column's name or a row's label states: "Weight (kg)", "Sales, €m", "Margin %". */
export function measureIn(name: string): Measure {
  const scale = scaleIn(name)
  if (PERCENT.test(name.replace(/\d[\d.]* ?%/g, '')) && !scale) return { unit: '%', scale: 1 }
  const bracketed = BRACKETED_UNIT.exec(name)?.[1] ?? ''
  // "(loss)", "(a)" and "(GAAP)" are no units.
  const isUnit = !scale && /^(?:\p{Ll}{2}|\p{L}{1,2}[A-Z]\p{Ll}?|.+[/²³].*|°.|[gm])$/u.test(bracketed)
  return { unit: currencyIn(name) ?? (isUnit ? bracketed : null), scale }
}

/** What a caption such as "(Dollars in millions, except per share data)" means for a figure with this label, group and header. */
export function measureUnder(
  caption: string,
  [label = '', ...above]: readonly string[],
  value: number,
  usualCurrency: string | null,
): Measure {
  const names = [label, ...above].join(' ')
  // In "dollars in millions, shares in thousands" shares are an exception, and in "dollars and shares in millions" not.
  const [main = '', exceptions = ''] = caption.split(/\bexcept\b|(?<=(?:illion|thousand)s\b.*)\bshares (?=in\b)/i, 2)
  const unit = currencyIn(main) ?? usualCurrency
  if (PER_SHARE.test(label) && !SHARE_COUNT.test(label)) return { unit, scale: 1 }
  if (SHARE_COUNT.test(names)) {
    const isExcepted = /(?<!per[ -])\bshares?\b/i.test(exceptions)
    return { unit: null, scale: scaleIn(exceptions) ?? (isExcepted ? 1 : scaleIn(main)) }
  }
  if (COUNT.test(names)) return { unit: null, scale: 1 }
  // Under "Earnings per share" also stand the earnings that it is worked out from, which have no cents.
  const isPerShare = PER_SHARE.test(names) && !(Number.isInteger(value) && Math.abs(value) >= 100)
  return { unit, scale: isPerShare ? 1 : scaleIn(main) }
}
