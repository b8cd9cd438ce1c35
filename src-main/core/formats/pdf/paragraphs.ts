import { endsLikeSentence } from '../../text/language/sentences'
import { boundsOf, right, rowsOf, TOP_MARGIN, type Word, type WordBlock } from './words'

/** A row narrower than this share of the block's widest was ended on purpose. */
const SHORT_ROW = 0.6
const FULL_ROW = 0.85
/** In line heights: a row of running text is at least this wide. */
const PROSE_ROW = 14
/** Footnotes and captions that may stand between the halves of a broken sentence. */
export const MAX_BLOCKS_BETWEEN = 6
const ITEM_START = /^(?:[•▪●◦■]|\(\w{1,4}\)$|\d+(?:\.\d+)+\.?$|\d{1,2}\.$|第[\d一二三四五六七八九十百]+[条條])/

const widthOf = (row: readonly Word[]) => boundsOf(row)?.width ?? 0
const startsLower = (words: readonly Word[]) => /^["“‘]?\p{Ll}/u.test(words[0]?.text ?? '')
const opensItem = (row: readonly Word[]) =>
  ITEM_START.test(row[0]?.text ?? '') || (row[0]?.text === '第' && /^[条條]/.test(row[2]?.text ?? ''))

/** Divides a block where a row stops short or a new clause starts, as in an address or a run of list items. */
export function splitAtBreaks(block: WordBlock): WordBlock[] {
  if (block.kind !== 'paragraph' && block.kind !== 'item') return [block]
  const rows = rowsOf(block.words)
  const widest = Math.max(...rows.map(widthOf))
  const pieces: Word[][] = []
  for (const [i, row] of rows.entries()) {
    const above = rows[i - 1] ?? []
    const ended = endsLikeSentence(above.at(-1)?.text ?? '') || /^(?:and|or)$/.test(above.at(-1)?.text ?? '')
    const stoppedShort = widthOf(above) + (row[0]?.box.width ?? 0) < SHORT_ROW * widest && !startsLower(row)
    if (i === 0 || (stoppedShort && !/[,-]$/.test(above.at(-1)?.text ?? '')) || (ended && opensItem(row)))
      pieces.push([])
    pieces.at(-1)?.push(...row)
  }
  return pieces.map((words) => ({ ...block, words }))
}

function continues(before: readonly Word[], after: readonly Word[]): boolean {
  const last = before.at(-1)
  const first = after[0]
  if (!last || !first || endsLikeSentence(last.text) || opensItem(after)) return false
  if (Math.abs(last.box.height - first.box.height) > 0.2 * last.box.height) return false
  const rows = rowsOf(before)
  const lastWidth = widthOf(rows.at(-1) ?? [])
  if (lastWidth < PROSE_ROW * last.box.height) return false
  const isRunningHeader = rows.length === 1 && last.box.y < TOP_MARGIN
  if (isRunningHeader) return false
  if (startsLower(after)) return true
  const own = boundsOf(rows.at(-1) ?? [])
  const next = boundsOf(rowsOf(after)[0] ?? [])
  const isNextRow = own && next && own.page === next.page && Math.abs(next.y - own.y - own.height) < 0.3 * own.height
  const isJustified = own && next && Math.abs(right(own) - right(next)) < 1
  if (isNextRow && isJustified && (last.font === first.font || last.text.endsWith('-'))) return true
  const movedOn = first.box.page > last.box.page || first.box.x > right(last.box)
  const widest = Math.max(...[...rows, ...rowsOf(after)].map(widthOf))
  return movedOn && !/^\p{Lu}{4,}$/u.test(last.text) && lastWidth > FULL_ROW * widest
}

/** Joins the halves of a paragraph that a column or a page has broken. Whatever stood between them follows it. */
export function joinBrokenParagraphs(blocks: readonly WordBlock[], earlier: readonly WordBlock[]): WordBlock[] {
  const joined = [...earlier]
  for (const block of blocks) {
    const half = block.kind === 'paragraph' ? firstHalf(joined, block.words) : null
    if (half && block.kind === 'paragraph') half.push(...block.words)
    else joined.push(block)
  }
  return joined
}

function firstHalf(earlier: readonly WordBlock[], words: readonly Word[]): Word[] | null {
  const height = words[0]?.box.height ?? 0
  for (const block of earlier.slice(-MAX_BLOCKS_BETWEEN).reverse()) {
    if (block.kind === 'furniture') continue
    if (block.kind !== 'paragraph' && block.kind !== 'item') return null
    if (continues(block.words, words)) return block.words
    const isFootnote = (block.words.at(-1)?.box.height ?? 0) < 0.9 * height
    if (!isFootnote || !startsLower(words)) return null
  }
  return null
}
