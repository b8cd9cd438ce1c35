import { bottom, boundsOf, right, rowsOf, type Word, type WordBlock, wordsIn } from './words'

const NEARBY_PAGES = 4
/** How many blocks from the top and from the bottom of a page are looked at. */
const EDGE_BLOCKS = 2
const MAX_CHARS = 160
const SAME_HEIGHT_POINTS = 4
/** In the height of the type. A space between words is about a quarter. */
const SET_APART = 0.45
const PAGE_NUMBER =
  /^[^\w\p{Sc}]*(?:page\s*|第|[a-z]-)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|\/)\s*\d+|页)?[^\w%\p{Sc}]*$/iu
const CALLED_A_PAGE = /(?<=\b(?:page|pg?\.)\s?|第\s?)\d+|(?<=(?:^|\s)[-–]\s?)\d+(?=\s?[-–]$)/gi
const OUT_OF_TOTAL = /(?<=\t)\d+(?=\s?(?:\/|of)\s?\d+$)/g
const AT_AN_END = /(?<=^\W{0,2})\d+|\d+(?=\W{0,2}$)/g
/** A wide gap, which is a tab here, or a rule. */
const DIVIDER = /[\t|•·]|\s[-–—/]\s/
/** How far a page's number may be from its place in the file, for covers and front matter. */
const MOST_OFFSET = 30
const SMALL_TYPE = 0.95
/** A number that has counted this many pages needs no other sign. */
const LONG_RUN = 20

/**
 * A text with one number taken for the page's: `key` is the same on every page where that keeps step with them.
 * Invoice numbers keep step too, so it is `isSure` only if it also looks like a page's.
 */
type Pattern = { key: string; isSure: boolean; mayCount?: boolean }
type EdgeBlock = { block: WordBlock; patterns: Pattern[]; y: number; isLast: boolean; isPageNumber: boolean }

function spaced(words: readonly Word[]): string {
  const gapBefore = ({ box }: Word, before: Word | undefined) => {
    if (!before) return ''
    return Math.abs(box.x - right(before.box)) > SET_APART * box.height ? '\t' : ' '
  }
  return words.map((word, i) => gapBefore(word, words[i - 1]) + word.text).join('')
}

/** The text as it stands comes last. */
function patternsOf(text: string, page: number, isSmall: boolean): Pattern[] {
  const keyOf = (piece: string) => piece.replaceAll('\t', ' ')
  const withNumber = ({ 0: digits, index }: RegExpExecArray, isCalledAPage: boolean): Pattern => {
    const before = text.slice(0, index)
    const after = text.slice(index + digits.length)
    const offset = Number(digits) - page
    const isValue = /[:：#\p{Sc}]\s?$|\d[.,]$/u.test(before)
    const isApart = DIVIDER.test(before.slice(-3)) || DIVIDER.test(after.slice(0, 3))
    const mayCount = !isValue && Math.abs(offset) <= MOST_OFFSET
    return {
      key: keyOf(`${before}#${offset}${after}`),
      isSure: isCalledAPage || (mayCount && (isApart || isSmall)),
      mayCount,
    }
  }
  return [
    ...Array.from(text.matchAll(CALLED_A_PAGE), (match) => withNumber(match, true)),
    ...Array.from(text.matchAll(OUT_OF_TOTAL), (match) => withNumber(match, false)),
    ...Array.from(text.matchAll(AT_AN_END), (match) => withNumber(match, false)),
    { key: keyOf(text), isSure: true },
  ]
}

const usualSize = (words: readonly Word[]) =>
  words.map(({ size }) => size).sort((a, b) => a - b)[words.length >> 1] ?? 0

function candidatesOf(blocks: readonly WordBlock[]): EdgeBlock[] {
  const bodySize = usualSize(blocks.flatMap(wordsIn))
  const placed = blocks
    .flatMap((block) => {
      const bounds = boundsOf(wordsIn(block))
      return bounds ? [{ block, bounds }] : []
    })
    .sort((a, b) => a.bounds.y - b.bounds.y)
  const lowest = Math.max(...placed.map(({ bounds }) => bottom(bounds)))
  return placed.flatMap(({ block, bounds }, i) => {
    if (i >= EDGE_BLOCKS && i < placed.length - EDGE_BLOCKS) return []
    const words = wordsIn(block)
    const text = spaced(words)
    if (text.length > MAX_CHARS || rowsOf(words).length > (block.kind === 'table' ? 1 : 2)) return []
    const isLast = bottom(bounds) === lowest
    const isPageNumber = PAGE_NUMBER.test(text) && (isLast || i === 0)
    const patterns = patternsOf(text, bounds.page, usualSize(words) < SMALL_TYPE * bodySize)
    return [{ block, patterns, y: bounds.y, isLast, isPageNumber }]
  })
}

/**
 * Marks running headers, footers and page numbers: short text at a page's edge that nearby pages repeat. One that has
 * not been `seen` in the file is marked `isNew`, as it may be all that names the sender or the invoice.
 */
export function markFurniture(pages: readonly WordBlock[][], seen = new Set<string>()): WordBlock[][] {
  const candidates = pages.map(candidatesOf)
  const runs = Map.groupBy(
    candidates.flat().flatMap(({ patterns }) => patterns),
    ({ key }) => key,
  )
  const isSure = (pattern: Pattern) =>
    pattern.isSure || (pattern.mayCount && (runs.get(pattern.key)?.length ?? 0) >= LONG_RUN)
  const repeatsNeeded = pages.length > 2 ? 2 : 1
  return pages.map((blocks, p) => {
    const nearby = candidates
      .slice(Math.max(0, p - NEARBY_PAGES), p + NEARBY_PAGES + 1)
      .filter((list) => list !== candidates[p])
    const isRepeated = (own: EdgeBlock, { key }: Pattern) => {
      // A footer may follow the text up the page.
      const matches = (other: EdgeBlock) =>
        other.patterns.some((pattern) => pattern.key === key) &&
        (Math.abs(other.y - own.y) < SAME_HEIGHT_POINTS || (own.isLast && other.isLast))
      return nearby.filter((list) => list.some(matches)).length >= repeatsNeeded
    }
    const saysSomethingNew = new Map<WordBlock, boolean>()
    for (const own of candidates[p] ?? []) {
      const pattern = own.patterns.find((one) => isRepeated(own, one))
      if (own.isPageNumber) saysSomethingNew.set(own.block, false)
      else if (pattern) saysSomethingNew.set(own.block, !isSure(pattern) || !seen.has(pattern.key))
      if (pattern) seen.add(pattern.key)
    }
    // A page of nothing but repeated text is still a page of content.
    if (saysSomethingNew.size === blocks.length) return blocks
    return blocks.map((block) => {
      const isNew = saysSomethingNew.get(block)
      return isNew === undefined ? block : { kind: 'furniture', words: wordsIn(block), isNew }
    })
  })
}
