import type { ParsedPage, Rect, TextItem, WordBox } from '@llamaindex/liteparse'
import type Tesseract from 'tesseract.js'
import { separator } from '../../text/language/scripts'
import type { Recognised } from '../ocr/recognise'
import { RIGHT_TO_LEFT } from './characters'
import { type Frame, type FramedPage, layOutItems, mirrored, turned } from './frame'
import { bottom, right, union } from './words'

/** In row heights. A wider gap divides two cells or columns. */
const ITEM_GAP = 1.2
const BESIDE_PUNCTUATION = /\p{sc=Han}\p{P}|\p{P}\p{sc=Han}/u

const overlaps = (a: Rect, b: Rect) =>
  a.x < right(b) && b.x < right(a) && a.y + a.height / 2 < bottom(b) && a.y + a.height / 2 > b.y

/** Words take the height of their row and follow its baseline, so that a skewed row is still one row. */
function wordsOfRow({ words, baseline, bbox, rowAttributes }: Tesseract.Line, scale: number): WordBox[] {
  const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0 || 1)
  const height = Math.min(bbox.y1 - bbox.y0, Math.max(rowAttributes.rowHeight || 0, (bbox.y1 - bbox.y0) / 2))
  return words
    .filter(
      ({ text, confidence }) => /\p{L}{3}|\d|\p{sc=Han}/u.test(text) || (confidence > 30 && !/^[|_]+$/.test(text)),
    )
    .map(({ text, bbox: { x0, x1 } }) => {
      const top = bbox.y0 + Math.abs(slope) * (slope > 0 ? x0 - bbox.x0 : bbox.x1 - x1)
      const spare = Math.max(0, bbox.y1 - bbox.y0 - Math.abs(slope) * (bbox.x1 - bbox.x0) - height)
      return { text, x: x0 * scale, y: (top + spare / 2) * scale, width: (x1 - x0) * scale, height: height * scale }
    })
}

function itemsOfRow(words: readonly WordBox[], size: number): TextItem[] {
  const stretches: WordBox[][] = []
  for (const word of words) {
    const stretch = stretches.at(-1)
    const last = stretch?.at(-1)
    const isJoined =
      last &&
      (separator(last.text, word.text) === '' || BESIDE_PUNCTUATION.test(last.text.slice(-1) + word.text.charAt(0)))
    if (!stretch || !last || word.x - right(last) > (isJoined ? 2.5 : 1) * ITEM_GAP * word.height)
      stretches.push([word])
    // Tesseract puts spaces between Chinese characters.
    else if (isJoined) stretch[stretch.length - 1] = { ...union(last, word), text: last.text + word.text }
    else stretch.push(word)
  }
  return stretches.map((stretch) => ({
    ...stretch.reduce(union),
    height: stretch[0]?.height ?? size,
    text: stretch.map(({ text }) => text).join(' '),
    words: stretch,
    fontName: 'OCR',
    fontSize: size,
  }))
}

/** Rows as text items, scaled and then moved by `place`, less the words that lie under `own` text. */
export function recognisedItems(
  rows: readonly Tesseract.Line[],
  scale: number,
  place: (box: Rect) => Rect,
  own: readonly TextItem[],
): TextItem[] {
  const found = rows.map((row) =>
    wordsOfRow(row, scale)
      .map((word) => ({ ...word, ...place(word) }))
      .filter((word) => !own.some((item) => overlaps(word, item))),
  )
  const heights = found
    .flat()
    .map(({ height }) => height)
    .sort((a, b) => a - b)
  const usual = heights[heights.length >> 1] ?? 0
  // Measured heights vary a little from row to row, which layout would take for headings.
  const sizeOf = ([word]: readonly WordBox[]) => (word && word.height > 1.3 * usual ? word.height : usual)
  return found.flatMap((words) => itemsOfRow(words, sizeOf(words)))
}

/** A page as OCR read it. `kept` is text of its own, which stands in place of what OCR found under it. */
export function scannedPage(
  source: ParsedPage,
  { rows, turn, zoom }: Recognised,
  pixelsAcross: number,
  kept: readonly TextItem[],
): FramedPage {
  const upright = turned(source, turn)
  const text = rows.map((row) => row.text).join('')
  const flip = (text.match(RIGHT_TO_LEFT)?.length ?? 0) > text.length / 3 ? mirrored(upright) : turned(upright, 0)
  const frame: Frame = {
    ...upright,
    fromPage: (box) => flip.fromPage(upright.fromPage(box)),
    toPage: (box) => upright.toPage(flip.toPage(box)),
  }
  const own =
    turn === 0
      ? kept.map((item) => ({
          ...item,
          ...flip.fromPage(item),
          words: item.words?.map((word) => ({ ...word, ...flip.fromPage(word) })),
        }))
      : []
  const scale = source.width / pixelsAcross / zoom
  return layOutItems(source, frame, [...recognisedItems(rows, scale, flip.fromPage, own), ...own])
}
