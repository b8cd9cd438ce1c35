import type { ParsedPage, Rect } from '@llamaindex/liteparse'
import { bottom, right } from '../words'

/** A line through text, from `x` to `end` at the height `y`. */
export type Strike = { x: number; end: number; y: number }

/** Where a strike crosses a row's box, from its top. An underline is lower. */
const BAND = { from: 0.36, to: 0.7 }
const THICKEST_POINTS = 2.5
/** A rule of a table or a chart also runs where there is no text. */
const LEAST_OVER_TEXT = 0.8

export const crosses = ({ x, end, y }: Strike, box: Rect) =>
  y > box.y + BAND.from * box.height && y < box.y + BAND.to * box.height && x < right(box) - 1 && end > box.x + 1

/** The page's level lines, however they were drawn. */
export function rulesOf({ vectorGraphics }: ParsedPage): Strike[] {
  return (vectorGraphics?.shapes ?? []).flatMap(({ bbox, stroke, hasCurve, fillColor, strokeColor }) => {
    // A stroke's box is larger than its line by the line's width.
    const margin = stroke ? bbox.height / 2 : 0
    const isRule = !hasCurve && bbox.height - margin <= THICKEST_POINTS && bbox.width > Math.max(2, 1.5 * bbox.height)
    const isSeen = (stroke ? strokeColor : fillColor) !== 'ffffffff'
    return isRule && isSeen ? { x: bbox.x + margin, end: right(bbox) - margin, y: bbox.y + bbox.height / 2 } : []
  })
}

/** The lines that run through words and nowhere else, and those that a reviewer has added. */
export function strikesOn(page: ParsedPage, rules: readonly Strike[]): Strike[] {
  const items = page.textItems.filter(({ rotation, text }) => !rotation && /[\p{L}\p{N}]/u.test(text))
  const byHeight = new Map<number, Rect[]>()
  for (const item of rules.length > 0 ? items : [])
    for (
      let y = Math.floor(item.y + BAND.from * item.height);
      y <= Math.min(item.y + BAND.to * item.height, page.height);
      y++
    )
      byHeight.set(y, [...(byHeight.get(y) ?? []), item])
  const drawn = rules.filter((rule) => {
    const crossed = byHeight.get(Math.floor(rule.y))?.filter((item) => crosses(rule, item)) ?? []
    const over = crossed.reduce((sum, item) => sum + Math.min(rule.end, right(item)) - Math.max(rule.x, item.x), 0)
    return over >= LEAST_OVER_TEXT * (rule.end - rule.x)
  })
  const added = (page.annotations ?? [])
    .filter(({ subtype }) => subtype === 'strikeout')
    .flatMap(({ quadpointRects, rect }) => (quadpointRects.length > 0 ? quadpointRects : (rect ?? [])))
    .flatMap((area) =>
      items
        .filter((item) => item.y + item.height / 2 > area.y && item.y + item.height / 2 < bottom(area))
        .map((item) => ({ x: area.x, end: right(area), y: item.y + item.height / 2 })),
    )
  return [...drawn, ...added]
}
