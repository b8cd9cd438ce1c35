import type { ParsedPage, Rect, TextItem, WordBox } from '@llamaindex/liteparse'
import type { Aside, Box } from '../../../contract/document'
import type { Header } from '../../text/tables/header'
import { shownIn } from '../flow/symbols'
import { asTyped, isPlain } from './characters'
import type { Piece } from './states/pieces'

/** A word as printed. `run` numbers the stretches of text on a page that were set in one go. */
export type Word = {
  text: string
  box: Box
  run: number
  upright: boolean
  font: string
  size: number
  /** Its parts, if any is raised or is not live. */
  pieces?: Piece[]
  /** Text that was taken off the page here. */
  asides?: Omit<Aside, 'at'>[]
  printedLine?: number
}

/** A block whose text is the page's own words, so that every character has a place. */
export type WordBlock =
  | {
      kind: 'heading' | 'paragraph' | 'item' | 'code' | 'furniture'
      level?: number
      words: Word[]
      isNew?: boolean
      isBookmarked?: boolean
    }
  | Table

/** One that `isGridded` has been put together from where its words stand, and needs no mending. */
export type Table = Header & { kind: 'table'; rows: Word[][][]; isGridded?: boolean; isContinued?: boolean }

/** Above this, in points, small type is a running header. */
export const TOP_MARGIN = 50

export function wordsIn(block: WordBlock): Word[] {
  if (block.kind !== 'table') return block.words
  // Every step of layout asks for these, and `flat` is several times slower than a loop.
  const words: Word[] = []
  for (const row of block.rows) for (const cell of row) for (const word of cell) words.push(word)
  return words
}

export const right = (box: Rect) => box.x + box.width
export const bottom = (box: Rect) => box.y + box.height
export const middle = (box: Rect) => box.y + box.height / 2

export function union<T extends Rect>(a: T, b: Rect): T {
  const x = Math.min(a.x, b.x)
  const y = Math.min(a.y, b.y)
  return { ...a, x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y }
}

export function boundsOf(words: readonly Word[]): Box | null {
  const [first] = words
  if (!first) return null
  let left = first.box.x
  let top = first.box.y
  let end = right(first.box)
  let foot = bottom(first.box)
  for (const { box } of words) {
    left = Math.min(left, box.x)
    top = Math.min(top, box.y)
    end = Math.max(end, right(box))
    foot = Math.max(foot, bottom(box))
  }
  return { page: first.box.page, x: left, y: top, width: end - left, height: foot - top }
}

export function onSameRow(a: Box, b: Box): boolean {
  const overlap = Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y)
  return a.page === b.page && overlap > 0.45 * Math.min(a.height, b.height)
}

/** Words in reading order, divided where the text moves to a new row. */
export function rowsOf(words: readonly Word[]): Word[][] {
  const rows: Word[][] = []
  for (const word of words) {
    const row = rows.at(-1)
    const last = row?.at(-1)
    if (row && last && (last.run === word.run ? last.box.page === word.box.page : onSameRow(last.box, word.box)))
      row.push(word)
    else rows.push([word])
  }
  return rows
}

/** Symbol fonts print letters, signs and bullets as private-use characters, and PDFium marks a line-end hyphen with its own. */
const printable = (text: string, font: string | undefined) =>
  isPlain(text)
    ? text
    : asTyped(text)
        .replace(/[\uf020-\uf0ff]/g, (code) => shownIn(font, code).replace(/[^\p{L}\p{N}\p{Sm}☐☑☒✓✗°]/u, code))
        .replace(/^[\uf000-\uf0ff]$/, '•')
        // biome-ignore lint/suspicious/noControlCharactersInRegex: PDFium's hyphen mark
        .replace(/[\x02\ufffe\u00ad]$/, '-')
        .replace(/[\p{Cc}\u00ad]/gu, '')
        .trim()

const DOT_LEADER = /^(?:\s*\.){6,}\s*$/

/** liteparse can divide "7.5%" into two words where the item's own text has no space. */
function wordBoxesOf(item: TextItem): WordBox[] {
  const words: WordBox[] = []
  let at = 0
  for (const word of item.words?.length ? item.words : [item]) {
    const found = item.text.indexOf(word.text, at)
    const last = words.at(-1)
    if (last && found === at) words[words.length - 1] = { ...union(last, word), text: last.text + word.text }
    else words.push(word)
    if (found >= 0) at = found + word.text.length
  }
  return words
}

export function wordsOf(page: ParsedPage): Word[] {
  return page.textItems.flatMap((item, run) =>
    (DOT_LEADER.test(item.text) ? [] : wordBoxesOf(item))
      .map(({ text, x, y, width, height }) => ({
        text: printable(text, item.fontName),
        box: { page: page.pageNum, x, y, width, height },
        run,
        upright: Math.abs(item.rotation ?? 0) % 180 < 10,
        font: item.fontName ?? '',
        size: item.fontHeight ?? item.fontSize ?? height,
      }))
      .filter((word) => word.text),
  )
}
