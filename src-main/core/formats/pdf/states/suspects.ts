import type { ParsedPage, Rect, TextItem, WordBox } from '@llamaindex/liteparse'
import { bottom, middle, right } from '../words'

// Reading a page glyph by glyph takes several times as long, so it is done only where one of these signs shows.

const WHITE = 'ffffffff'
/** A filing gives each row of a table a white ground. Corrections are few. */
const MOST_WHITE_BOXES = 6
/** In digits' widths. A raised digit is narrower than the others by more than this. */
const NARROWER = 0.22
/** In ems, in the widest of the usual fonts for text. */
const USUAL_DIGIT = 0.556
/** A digit where a word or a sentence should end, or one more than a figure can have. */
const GLUED = /\d,\d{4}|(?:\p{Ll}{3}|\d%)[.,;:)”’]*\d{1,3}[.,;:)]?$|\p{Ll}{2}[.,;:”]\d/u

const isDark = (colour = '') => /^ff(?:[0-3].){3}$/.test(colour)
const holds = (area: Rect, box: Rect) =>
  middle(box) > area.y && middle(box) < bottom(area) && Math.min(right(area), right(box)) - Math.max(area.x, box.x) > 2

function overlapEachOther(items: readonly TextItem[]): boolean {
  const isOver = (a: Rect, b: Rect) =>
    Math.abs(middle(a) - middle(b)) < a.height / 2 && Math.min(right(a), right(b)) - Math.max(a.x, b.x) > 2
  return items.length < 50 && items.some((a, i) => items.slice(i + 1).some((b) => isOver(a, b)))
}

/** Whether text may be painted over, or be in the colour of its ground. */
export function mayBeCovered({ vectorGraphics, textItems, annotations = [], width, height }: ParsedPage): boolean {
  if (annotations.some(({ subtype }) => subtype === 'square' || subtype === 'redact')) return true
  const boxes = (vectorGraphics?.shapes ?? []).filter(
    ({ fill, hasCurve, bbox }) =>
      fill && !hasCurve && bbox.height > 4 && bbox.width * bbox.height < (width * height) / 2,
  )
  const isOnColour = (item: TextItem) => boxes.some(({ bbox, fillColor }) => fillColor !== WHITE && holds(bbox, item))
  if (textItems.some((item) => item.fillColor === WHITE && item.text.trim() && !isOnColour(item))) return true

  const whiteCount = boxes.filter(({ fillColor }) => fillColor === WHITE).length
  return boxes.some(({ bbox, fillColor }) => {
    const under = textItems.filter((item) => !item.rotation && holds(bbox, item))
    if (under.length === 0) return false
    if (fillColor === WHITE && whiteCount <= MOST_WHITE_BOXES) return true
    return (isDark(fillColor) && under.some((item) => isDark(item.fillColor))) || overlapEachOther(under)
  })
}

/** Digits are all as wide as each other in nearly every font, and a point or a comma half as wide. */
function digitsWide({ text }: WordBox): number | null {
  return /^[$£€]?\d[\d.,]*$/.test(text) ? text.length - (text.match(/[.,]/g)?.length ?? 0) / 2 : null
}

/** Finds the pages of one PDF on which a raised mark may have been run into a figure or a word. */
export class RaisedMarkSigns {
  /** The width of a digit in each font, for a size of one point. */
  readonly #digitWidths = new Map<string | undefined, number>()

  showOn({ textItems }: ParsedPage): boolean {
    return textItems.filter((item) => !item.rotation && /\d/.test(item.text)).some((item) => this.#showIn(item))
  }

  #showIn({ words, fontName, fontHeight = 0, y, ...item }: TextItem): boolean {
    const all = words?.length ? words : [{ ...item, y }]
    const usualTop = Math.max(...all.map((word) => word.y))
    return all.some((word) => {
      // A mark in brackets cannot be taken for a part of what it follows.
      if (!/\d/.test(word.text) || /\(\w{1,2}\)/.test(word.text)) return false
      if (word.y < usualTop - 0.2 || GLUED.test(word.text)) return true
      const count = digitsWide(word)
      if (!count || !fontHeight) return false
      const known = this.#digitWidths.get(fontName)
      const width = word.width / fontHeight / count
      if (count > 2 && !known) this.#digitWidths.set(fontName, width)
      return count > 1 && width * count < (known ?? USUAL_DIGIT) * (count - NARROWER)
    })
  }
}
