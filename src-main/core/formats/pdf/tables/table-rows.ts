import { right, rowsOf, type Word, type WordBlock } from '../words'

// liteparse often returns the rows of a borderless table as running text. Wide gaps and figures give them away.

/** In line heights. The widest space of justified text stays below it. */
const CELL_GAP = 1.2
const FIGURE = /^[($€£¥+−–—-]*\s?[\d.,]*\d\s?[%)]*$|^[$€£¥]?\s?[—–-]+\s?%?$/
const CURRENCY = /^[$€£¥]$/

export function cellsOf(row: readonly Word[]): Word[][] {
  const cells: Word[][] = []
  for (const word of row) {
    const cell = cells.at(-1)
    const last = cell?.at(-1)
    const isApart =
      last &&
      (word.box.x - right(last.box) > CELL_GAP * word.box.height ||
        (CURRENCY.test(word.text) && FIGURE.test(last.text)))
    if (cell && last && (!isApart || CURRENCY.test(last.text) || /^[%)]$/.test(word.text))) cell.push(word)
    else cells.push([word])
  }
  return cells
}

export const isFigure = (cell: readonly Word[]) => FIGURE.test(cell.map((word) => word.text).join(''))

function splitOutRows(block: WordBlock): WordBlock[] {
  if (block.kind !== 'paragraph' && block.kind !== 'heading' && block.kind !== 'item') return [block]
  const pieces: WordBlock[] = []
  for (const row of rowsOf(block.words)) {
    const cells = cellsOf(row)
    const open = pieces.at(-1)
    if (cells.slice(1).some(isFigure) && isFigure(cells.at(-1) ?? [])) pieces.push({ kind: 'table', rows: [cells] })
    else if (open && open.kind !== 'table') open.words.push(...row)
    else pieces.push({ ...block, words: row })
  }
  return pieces
}

/** A page's blocks, with table rows taken out of running text and joined to the table above them. */
export function recoverTableRows(blocks: readonly WordBlock[]): WordBlock[] {
  const joined: WordBlock[] = []
  for (const block of blocks.flatMap(splitOutRows)) {
    const above = joined.at(-1)
    if (block.kind === 'table' && !block.hasHeader && !block.isGridded && above?.kind === 'table' && !above.isGridded)
      above.rows.push(...block.rows)
    else joined.push(block)
  }
  return joined
}
