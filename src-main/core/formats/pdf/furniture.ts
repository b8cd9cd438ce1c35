import { bottom, boundsOf, rowsOf, type WordBlock, wordsIn } from './words'

const NEARBY_PAGES = 4
/** How many blocks from the top and from the bottom of a page are looked at. */
const EDGE_BLOCKS = 2
const MAX_CHARS = 160
const SAME_HEIGHT_POINTS = 4
const PAGE_NUMBER = /^\W*(?:page\s*|第)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|\/)\s*\d+|页)?\W*$/i

type Candidate = { block: WordBlock; pattern: string; y: number; isLast: boolean; isPageNumber: boolean }

function candidatesOf(blocks: readonly WordBlock[]): Candidate[] {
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
    const text = words.map((word) => word.text).join(' ')
    if (text.length > MAX_CHARS || rowsOf(words).length > (block.kind === 'table' ? 1 : 2)) return []
    // One number may change from page to page. Text with more that differ is content.
    const pattern = text.replace(/^\W*\d+|\d+\W*$|(?<=page |第 ?)\d+/gi, '#')
    const isLast = bottom(bounds) === lowest
    return [{ block, pattern, y: bounds.y, isLast, isPageNumber: PAGE_NUMBER.test(text) && (isLast || i === 0) }]
  })
}

/** Marks running headers, footers and page numbers: short text at a page's edge that nearby pages repeat. */
export function markFurniture(pages: readonly WordBlock[][]): WordBlock[][] {
  const candidates = pages.map(candidatesOf)
  const repeatsNeeded = pages.length > 2 ? 2 : 1
  return pages.map((blocks, p) => {
    const nearby = candidates
      .slice(Math.max(0, p - NEARBY_PAGES), p + NEARBY_PAGES + 1)
      .filter((list) => list !== candidates[p])
    const isRepeated = (own: Candidate) => {
      // A footer may follow the text up the page.
      const matches = (other: Candidate) =>
        other.pattern === own.pattern &&
        (Math.abs(other.y - own.y) < SAME_HEIGHT_POINTS || (own.isLast && other.isLast))
      return nearby.filter((list) => list.some(matches)).length >= repeatsNeeded
    }
    const furniture = new Set(candidates[p]?.filter((c) => c.isPageNumber || isRepeated(c)).map((c) => c.block))
    // A page of nothing but repeated text is still a page of content.
    if (furniture.size === blocks.length) return blocks
    return blocks.map((block) => (furniture.has(block) ? { kind: 'furniture', words: wordsIn(block) } : block))
  })
}
