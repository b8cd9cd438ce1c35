import { printedRows } from './tables/printed-rows'
import { MONOSPACED, shareIn, type Type } from './type'
import { rowsOf, type Word, type WordBlock, wordsIn } from './words'

// liteparse takes prose with a name in a typewriter font for code, and a listing in a frame for a table.

const MOSTLY = 0.9
const isListing = (words: readonly Word[]) => shareIn(MONOSPACED, words) > MOSTLY

/** A listing's rows without their numbers, which count up at its left edge. */
function withoutNumbers(rows: readonly Word[][]): Word[][] {
  const numbered = rows.filter(([first]) => /^\d{1,3}$/.test(first?.text ?? ''))
  const left = Math.min(...rows.map(([first]) => first?.box.x ?? 0))
  const counting = numbered.filter(([first]) => first && first.box.x - left < first.size)
  const countsUp = counting.every((row, i) => Number(row[0]?.text) === Number(counting[0]?.[0]?.text) + i)
  if (!countsUp || counting.length < rows.length / 2) return [...rows]
  return rows.map((row) => (counting.includes(row) ? row.slice(1) : row))
}

function review(block: WordBlock): WordBlock[] {
  if (block.kind === 'furniture' || shareIn(MONOSPACED, wordsIn(block)) === 0) return [block]
  if (block.kind === 'table') {
    const rows = printedRows(wordsIn(block)).map(({ segments }) => segments.flatMap(({ words }) => words))
    const bare = withoutNumbers(rows)
    const isOneColumn = block.rows.every((row) => row.filter((cell) => cell.length > 0).length < 2)
    const isNumbered = bare.flat().length < rows.flat().length
    return (isOneColumn || isNumbered) && isListing(bare.flat()) ? [{ kind: 'code', words: bare.flat() }] : [block]
  }
  const rows = rowsOf(block.words)
  const bare = withoutNumbers(rows).flat()
  if (isListing(bare) && (block.kind === 'code' || bare.length < block.words.length))
    return [{ kind: 'code', words: bare }]
  if (block.kind !== 'code' || rows.filter(isListing).length > rows.length / 2) return [block]
  return [{ kind: /^[•▪●◦]/.test(block.words[0]?.text ?? '') ? 'item' : 'paragraph', words: block.words }]
}

/** A page's blocks, with code told from prose by its type. A document that is all typewritten has no such sign. */
export function reviewCode(blocks: readonly WordBlock[], body: Type): WordBlock[] {
  if (MONOSPACED.test(body.font)) return [...blocks]
  const reviewed: WordBlock[] = []
  for (const block of blocks.flatMap(review)) {
    const above = reviewed.at(-1)
    if (block.kind === 'code' && above?.kind === 'code') above.words = [...above.words, ...block.words]
    else if (wordsIn(block).length > 0) reviewed.push(block)
  }
  return reviewed
}
