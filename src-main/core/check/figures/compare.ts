import { isYear, type Quantity, roundsTo } from '../../text/language/quantities'

const MAX_ROUNDING = 0.05
/** Only these are exact: a month is no fixed number of days. */
const CONVERSIONS: Record<string, number> = { 'year month': 12, 'week day': 7, 'day hour': 24 }

/** How two figures with the same number differ. */
export type Difference = 'sign' | 'currency' | 'unit' | 'period'

const areApart = <T>(a: readonly T[], b: readonly T[]) => a.length > 0 && b.length > 0 && !a.some((x) => b.includes(x))

const factorBetween = (source: Quantity, claim: Quantity) =>
  CONVERSIONS[`${source.unit} ${claim.unit}`] ?? 1 / (CONVERSIONS[`${claim.unit} ${source.unit}`] ?? 1)

/** 1.5% does round to 2%, but nobody who signed for the one means the other. */
export const isClose = (value: number, claim: Quantity) =>
  roundsTo(value, claim) && claim.values.some((claimed) => Math.abs(claimed - value) <= MAX_ROUNDING * value)

/** Whether the source has the claimed number, whatever it measures. `scale` is its table's multiplier, if any. */
export function hasNumber(source: Quantity, claim: Quantity, scale: number | null = null): boolean {
  if (/^\p{Lu}/u.test(claim.text) && !source.isMonth) return false
  if (source.isLabel && !isYear(source))
    return !claim.unit && source.values.some((value) => claim.values.includes(value))
  const factors = [factorBetween(source, claim), scale ?? []].flat()
  return source.values.some((value) => factors.some((factor) => isClose(value * factor, claim)))
}

export function differenceBetween(source: Quantity, claim: Quantity): Difference | null {
  const isConverted = factorBetween(source, claim) !== 1
  const isMoney = [source, claim].map(({ currencies }) => currencies.length > 0)
  const kinds = [source, claim].map(({ unit }, i) => unit ?? (isMoney[i] ? 'money' : null))
  if (kinds[0] && kinds[1] && kinds[0] !== kinds[1] && !isConverted) return 'unit'
  if (source.measure && claim.measure && source.measure !== claim.measure) return 'unit'
  if (areApart(source.currencies, claim.currencies)) return 'currency'
  if (areApart(source.periods, claim.periods)) return 'period'
  return source.isNegative === claim.isNegative ? null : 'sign'
}

/** The sign is left to the caller, as words can carry it: "a loss of 250". */
export const states = (source: Quantity, claim: Quantity, scale: number | null = null) =>
  hasNumber(source, claim, scale) && (differenceBetween(source, claim) ?? 'sign') === 'sign'

export const statedIn = (quantities: readonly Quantity[], claimed: Quantity, scale: number | null = null) =>
  quantities.some((quantity) => states(quantity, claimed, scale))

/** What kind of thing a figure measures. Null for a bare number. */
export function kindOf(figure: Quantity): string | null {
  if (figure.currencies.length > 0) return 'money'
  if (isYear(figure)) return 'date'
  if (figure.unit) return figure.unit === 'percent' ? 'percent' : 'time'
  return figure.measure?.at(-1) ?? null
}
