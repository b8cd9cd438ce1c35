import type { Block, DocumentView } from '../../src-main/contract/document'

const LINES_PER_STRETCH = 150

/** A run of blocks that is drawn only when it comes near the view. A page starts a new one. */
export type Stretch = { first: number; last: number; page: number | null; blocks: Block[] }

export function stretchesOf({ blocks, lines }: DocumentView): Stretch[] {
  const stretches: Stretch[] = []
  for (const whole of blocks) {
    for (let first = whole.first; first <= whole.last; first += LINES_PER_STRETCH) {
      const block = {
        ...whole,
        first,
        last: Math.min(whole.last, first + LINES_PER_STRETCH - 1),
        headerRows: first === whole.first ? whole.headerRows : undefined,
        hasHeader: whole.hasHeader && first === whole.first,
      }
      const page = lines[first - 1]?.page ?? null
      const open = stretches.at(-1)
      if (open?.page === page && block.last - open.first < LINES_PER_STRETCH) {
        open.blocks.push(block)
        open.last = block.last
      } else stretches.push({ first, last: block.last, page, blocks: [block] })
    }
  }
  return stretches
}
