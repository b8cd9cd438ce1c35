import { hanValue, romanValue } from './labels'

/** An item of a lettered list, such as the (c) of 13(c). */
export type Item = { label: string; series: string; ordinal: number }

/** "(i)" can be the ninth letter or the first numeral. */
function readingsOf(label: string): Item[] {
  const letterCase = label === label.toLowerCase() ? 'lower' : 'upper'
  const letter = /^([a-z])\1?$/i.test(label) ? (label.length - 1) * 26 + label.toLowerCase().charCodeAt(0) - 96 : null
  const ordinals = {
    [`${letterCase} letter`]: letter,
    [`${letterCase} roman`]: romanValue(label),
    digit: Number(label) || null,
    han: hanValue(label),
  }
  return Object.entries(ordinals).flatMap(([series, ordinal]) => (ordinal ? { label, series, ordinal } : []))
}

const isNextAfter = (item: Item, other: Item) => item.series === other.series && item.ordinal === other.ordinal + 1

/** Whether a text holds the label that comes after an item's, and so more than that item. */
export const holdsNext = (item: Item, text: string) =>
  Array.from(text.matchAll(/(?<=[\s，；：])[(（](\w{1,5}|\p{sc=Han}{1,3})[)）]/gu)).some(([, label = '']) =>
    readingsOf(label).some((reading) => isNextAfter(reading, item)),
  )

/**
 * The open items, outermost first, once `label` has come. `upcoming` is the label after it. Null if it is in no
 * sequence, unless `mayJump` lets it skip some.
 */
export function nest(
  open: readonly Item[],
  label: string,
  upcoming: string | undefined,
  mayJump: boolean,
): Item[] | null {
  const all = readingsOf(label)
  const borneOut = all.filter((reading) => readingsOf(upcoming ?? '').some((next) => isNextAfter(next, reading)))
  const readings = borneOut.length > 0 ? borneOut : all
  const placed = (item: Item) => {
    const depth = open.findLastIndex(({ series }) => series === item.series)
    return [...open.slice(0, depth < 0 ? open.length : depth), item]
  }
  const next = open.toReversed().flatMap((item) => readings.filter((reading) => isNextAfter(reading, item)))[0]
  const chosen = next ?? readings.find(({ ordinal }) => ordinal === 1)
  if (chosen) return placed(chosen)
  const nearest = readings.toSorted((a, b) => a.ordinal - b.ordinal)[0]
  return mayJump && nearest ? placed(nearest) : null
}
