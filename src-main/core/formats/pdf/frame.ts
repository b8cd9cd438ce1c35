import type { Graphic, ParsedPage, Rect, TextItem } from '@llamaindex/liteparse'
import { LiteParse } from '@llamaindex/liteparse'
import { asLeftToRight } from './characters'
import type { Findings } from './states/page-text'

// Layout only understands upright text that runs from left to right. Any other page is laid out in a frame where it
// does, and its boxes are taken back to the page afterwards.

export type Size = { width: number; height: number }
export type Frame = Size & { fromPage(box: Rect): Rect; toPage(box: Rect): Rect }
/** A page's text in its frame. */
export type FramedPage = { page: ParsedPage; frame: Frame; findings?: Findings }

const same = (box: Rect) => box
const clockwise = (size: Size) => (box: Rect) => ({
  x: size.height - box.y - box.height,
  y: box.x,
  width: box.height,
  height: box.width,
})
const anticlockwise = (size: Size) => (box: Rect) => ({
  x: box.y,
  y: size.width - box.x - box.width,
  width: box.height,
  height: box.width,
})

/** The page turned clockwise. Turned by 270, columns that are read downwards from the right become rows. */
export function turned({ width, height }: Size, degrees: number): Frame {
  const size = { width, height }
  const lying = { width: height, height: width }
  const inverted = (box: Rect) => ({ ...box, x: width - box.x - box.width, y: height - box.y - box.height })
  if (degrees === 90) return { ...lying, fromPage: clockwise(size), toPage: anticlockwise(lying) }
  if (degrees === 270) return { ...lying, fromPage: anticlockwise(size), toPage: clockwise(lying) }
  return degrees === 180 ? { ...size, fromPage: inverted, toPage: inverted } : { ...size, fromPage: same, toPage: same }
}

export function mirrored({ width, height }: Size): Frame {
  const flipped = (box: Rect) => ({ ...box, x: width - box.x - box.width })
  return { width, height, fromPage: flipped, toPage: flipped }
}

/** Has liteparse find the blocks of text that it did not extract itself. The items are placed in the frame. */
export function layOutItems(source: ParsedPage, frame: Frame, textItems: TextItem[], graphics?: Graphic[]): FramedPage {
  const parser = new LiteParse({
    extractBlocks: true,
    keepHeadersFooters: true,
    extractLinks: false,
    ocrEnabled: false,
    quiet: true,
  })
  const masked = textItems.map((item) => ({
    ...item,
    fontSize: item.fontHeight ?? item.fontSize,
    text: asLeftToRight(item.text),
    words: [],
  }))
  const [laidOut] = parser.parsePages([
    { pageNumber: 1, pageWidth: frame.width, pageHeight: frame.height, textItems: masked, graphics },
  ]).pages
  return { page: { ...source, width: frame.width, height: frame.height, textItems, blocks: laidOut?.blocks }, frame }
}

/** The page's ruled lines, which show layout where its tables are. */
export const graphicsOf = ({ vectorGraphics }: ParsedPage): Graphic[] =>
  vectorGraphics?.lines.map(({ x1, y1, x2, y2, strokeWidth }) => ({
    kind: 'stroke',
    x1,
    y1,
    x2,
    y2,
    lineWidth: strokeWidth,
  })) ?? []
