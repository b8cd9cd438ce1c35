// What stands around a number and says what it measures. The texts here are folded.

type Unit = 'percent' | 'hour' | 'day' | 'week' | 'month' | 'year'
type Period = Exclude<Unit, 'percent'> | 'quarter'

export type Qualifiers = {
  isNegative: boolean
  /** The ISO codes of the currencies that it may be in: "$" names several. */
  currencies: string[]
  unit: Unit | null
  /** A physical unit by its symbol, or the kind of days. */
  measure: string | null
  /** The stretches of time that it may be a rate for. */
  periods: Period[]
}

const UNITS: [Unit, RegExp][] = [
  ['percent', /^\)? ?(?:%|per ?cent(?:age points?)?|prozent|个百分点)/],
  ['hour', /^\)?[ -]?(?:hours?\b|stunden?\b|个?小时)/],
  ['day', /^\)?[ -]?(?:(?:business |calendar |working )?days?\b|tag(?:en?)?\b|(?:个?工作|个?自然)?[日天])/],
  ['week', /^\)?[ -]?(?:weeks?\b|wochen?\b|周|个?星期)/],
  ['month', /^\)?[ -]?(?:months?\b|monat(?:en?)?\b|个月)/],
  ['year', /^\)?[ -]?(?:years?\b|jahr(?:en?)?\b|年)/],
]
const DOLLARS = ['USD', 'CAD', 'AUD', 'HKD', 'SGD', 'NZD']
const CURRENCIES: [string, string[]][] = [
  [String.raw`us ?\$|usd|u\.?s\.? dollars?|美元`, ['USD']],
  [String.raw`ca?\$|cad|canadian dollars?|加元`, ['CAD']],
  [String.raw`au?\$|aud|australian dollars?|澳元`, ['AUD']],
  [String.raw`hk\$|hkd|港[元币]`, ['HKD']],
  [String.raw`\$|dollars?`, DOLLARS],
  ['€|eur|euros?|欧元|евро', ['EUR']],
  ['£|gbp|pounds? sterling|pounds?|英镑', ['GBP']],
  ['jpy|yen|日元|円', ['JPY']],
  ['cny|rmb|yuan|人民币|元', ['CNY']],
  ['¥', ['CNY', 'JPY']],
  ['chf|swiss francs?', ['CHF']],
  ['₹|inr|rupees?', ['INR']],
  ['₽|rub|ro?ubles?|руб[а-я]*', ['RUB']],
]
const CURRENCY_SIGNS = CURRENCIES.map(([names, codes]) => ({
  codes,
  before: new RegExp(`(?<![a-z])(?:${names}) ?[(−-]?$`),
  after: new RegExp(String.raw`^\)? ?(?:${names})(?![a-z]| ?\d)`),
}))
const PREFIXES = {
  kilo: 'k',
  milli: 'm',
  micro: 'μ',
  centi: 'c',
  nano: 'n',
  mega: 'm',
  giga: 'g',
  千: 'k',
  毫: 'm',
  微: 'μ',
  厘: 'c',
}
const BASES = {
  'gram(?:me)?s?|克': 'g',
  'met(?:er|re)s?|米': 'm',
  'lit(?:er|re)s?|升': 'l',
  'watts?|瓦': 'w',
  'bytes?': 'b',
}
const SPELLED = new RegExp(`^[ -]?(${Object.keys(PREFIXES).join('|')})?(${Object.keys(BASES).join('|')})(?![a-z])`)
const SYMBOL = /^ ?(?:[kmμn]?[gl]|[kcmμn]m|[kmgt](?:wh?|b|hz)|° ?[cf]|mph|mile|lb|oz|ft)(?=s?(?![a-z\d]))/
const MINUS = /(?:(?<![\p{L}\d%)] ?)[-–]|(?<=\p{L} )[-–]|(?<![\d%)] ?)−|\bminus |\bnegative |负|零下)$/u
/** Brackets mark a loss only where nothing else explains them, as "thirty (30)" and "€5m ($6m)" do. */
const BRACKETED_LOSS = /(?:[$€£¥] ?|\b(?:of|was|were|is|to) )\($/
const PERIODS: [Period, string, string][] = [
  ['hour', 'hour|hr', 'hourly|每小时'],
  ['day', 'day|diem', 'daily|每[日天]|按日|日利?[率息]'],
  ['week', 'week', 'weekly|每周'],
  ['month', 'month|mo|monat|mois|mes', 'monthly|monatlich|每个?月|按月|月利?[率息租薪]'],
  ['quarter', 'quarter', 'quarterly|每季'],
  [
    'year',
    'year|annum|yr|jahr',
    String.raw`(?<!semi-?)annual(?:ly)?|yearly|jahrlich|p\.a\b|每年|按年|年化?利?[率息租薪]`,
  ],
]
const RATES = PERIODS.map(([period, nouns, adverbs]) => ({
  period,
  phrase: new RegExp(String.raw`(?:\b(?:per|pro|par|por|an?|each|every) |/ ?)(?:calendar )?(?:${nouns})\b`),
  noun: new RegExp(String.raw`\b(?:${nouns})\b`),
  adverb: new RegExp(`(?<![a-z])(?:${adverbs})(?![a-z])`),
}))

function measureAt(after: string): { measure: string; length: number } | null {
  const [spelled, prefix = '', base = ''] = SPELLED.exec(after) ?? []
  const symbol = Object.entries(BASES).find(([names]) => new RegExp(`^(?:${names})$`).test(base))?.[1]
  if (spelled) return { measure: `${PREFIXES[prefix as keyof typeof PREFIXES] ?? ''}${symbol}`, length: spelled.length }
  const [short] = SYMBOL.exec(after) ?? []
  return short ? { measure: short.replaceAll(' ', ''), length: short.length } : null
}

/** "Per month" after the figure settles it. "The annual fee, payable monthly" leaves both open. */
function periodsAround(before: string, after: string, isMoney: boolean): Period[] {
  const leading = /[^\d;。，]*$/.exec(before)?.[0] ?? ''
  const trailing = /^[^\d,;.。，]*(?:\.a\b)?/.exec(after)?.[0] ?? ''
  const near = trailing.split(/ (?:and|or|but|plus) /)[0]?.slice(0, 40) ?? ''
  const settled = RATES.filter(({ phrase }) => phrase.test(near))
  const named = RATES.filter(({ adverb, phrase }) => adverb.test(`${leading} ${near}`) || phrase.test(leading))
  // "In any month", "for the year".
  const mentioned = isMoney ? RATES.filter(({ noun }) => noun.test(near)) : []
  return ([settled, [...named, ...mentioned]].find(({ length }) => length > 0) ?? []).map(({ period }) => period)
}

/** `reach` is how many characters before and after the number belong to it. */
export function qualifiersAround(before: string, after: string): Qualifiers & { reach: [number, number] } {
  // In "27 to 30%", the unit at the end is also the first number's.
  const afterRange = after.replace(/^ ?(?:[-–~至到]|to|and|or) ?[\d.]+/, '')
  const [unit = null, unitPattern] = UNITS.find(([, pattern]) => pattern.test(afterRange)) ?? []
  const leading = CURRENCY_SIGNS.find((sign) => sign.before.test(before))
  const trailing = CURRENCY_SIGNS.find((sign) => sign.after.test(afterRange))
  const measured = leading ? null : measureAt(afterRange)
  const prefix = leading?.before.exec(before)?.[0] ?? ''
  const minus = MINUS.exec(before.slice(0, before.length - prefix.length))?.[0] ?? ''
  const suffix = unitPattern?.exec(afterRange)?.[0] ?? trailing?.after.exec(afterRange)?.[0] ?? ''
  const suffixLength = afterRange === after ? suffix.length || (measured?.length ?? 0) : 0
  const days = unit === 'day' && (/business|working|工作/.test(suffix) ? 'business days' : 'days')
  return {
    isNegative: minus !== '' || /[−-]$/.test(prefix) || (BRACKETED_LOSS.test(before) && after.startsWith(')')),
    currencies: (leading ?? trailing)?.codes ?? [],
    unit,
    measure: days || (measured?.measure ?? null),
    periods: periodsAround(before, after.slice(suffixLength), Boolean(leading ?? trailing) || unit === 'percent'),
    reach: [minus.length + prefix.length, suffixLength],
  }
}
