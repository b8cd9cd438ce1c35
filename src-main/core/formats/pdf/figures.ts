import type { ParsedPage, Rect } from '@llamaindex/liteparse'
import type { Recognised } from '../ocr/recognise'
import { layOutItems, turned } from './frame'
import { recognisedItems } from './scanned-page'
import { lengthOf } from './text-layer'
import { bottom, right } from './words'

/** Of the page's area. A smaller picture is a logo or an icon. */
const LEAST_SHARE = 0.06
const LEAST_CHARS = 30

const isInside = (box: Rect, area: Rect) =>
  box.x >= area.x && right(box) <= right(area) && box.y >= area.y && bottom(box) <= bottom(area)

/** The pictures that could hold text. One with the page's own text on it is a background. */
export const largeFigures = ({ blocks = [], width, height, textItems }: ParsedPage): Rect[] =>
  blocks
    .flatMap(({ kind, bbox }) => (kind === 'figure' && bbox ? bbox : []))
    .filter((area) => area.width * area.height >= LEAST_SHARE * width * height)
    .filter((area) => lengthOf(textItems.filter((item) => isInside(item, area))) < LEAST_CHARS)

/** The page with what OCR read in a figure, at the figure's place. `scale` is in pixels a point. */
export function withFigureText(page: ParsedPage, area: Rect, { rows }: Recognised, scale: number): ParsedPage {
  const place = (box: Rect) => ({ ...box, x: box.x + Math.max(0, area.x), y: box.y + Math.max(0, area.y) })
  const items = recognisedItems(rows, 1 / scale, place, page.textItems)
  if (lengthOf(items) < LEAST_CHARS) return page
  const added = (layOutItems(page, turned(page, 0), items).page.blocks ?? []).map((block) =>
    block.kind === 'heading' ? { ...block, kind: 'paragraph' as const } : block,
  )
  const blocks = page.blocks ?? []
  const figure = blocks.findIndex(({ bbox }) => bbox === area)
  const at = figure >= 0 ? figure : blocks.findLastIndex(({ bbox }) => bbox && bbox.y < area.y) + 1
  return { ...page, textItems: [...page.textItems, ...items], blocks: blocks.toSpliced(at, 0, ...added) }
}
