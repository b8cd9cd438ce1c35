import { bottom, boundsOf, right, rowsOf, type Word, type WordBlock, wordsIn } from './words'

function liesBetween(block: WordBlock, above: readonly Word[], below: readonly Word[]): boolean {
  const [own, upper, lower] = [wordsIn(block), above, below].map(boundsOf)
  if (!own || !upper || !lower) return false
  const isUnder = own.x < right(upper) && upper.x < right(own)
  return isUnder && own.y > upper.y + upper.height / 2 && bottom(own) < lower.y + lower.height / 2
}

/** liteparse joins two headings that have only a line of text between them, and puts that text after both. */
export function partHeadings(page: readonly WordBlock[]): WordBlock[] {
  const blocks = [...page]
  for (const [i, block] of blocks.entries()) {
    const next = blocks[i + 1]
    if (block.kind !== 'heading' || !next) continue
    const rows = rowsOf(block.words)
    const cut = rows.findIndex((row, r) => r > 0 && liesBetween(next, rows[r - 1] ?? [], row))
    if (cut < 0) continue
    const part = (own: Word[][]) => ({ ...block, words: own.flat() })
    blocks.splice(i, 2, part(rows.slice(0, cut)), next, part(rows.slice(cut)))
  }
  return blocks
}
