import { alignPage } from '../align'
import { type FramedPage, layOutItems } from '../frame'
import { bottom, boundsOf, right, type Word, type WordBlock, wordsIn } from '../words'
import { isFigure } from './table-rows'

// liteparse can stretch the rules of a chart or a table over the running text around it, and shuffle that text into
// cells. Those rows are laid out again without the rules.

const PROSE_WORDS = 60
const FULL_WIDTH = 0.9
const LEAST_CUTS = 3
/** In line heights. */
const WORD_SPACE = 0.4

/** A long cell that is as wide as its table, or has another's words within it. */
function isNoCell(cell: readonly Word[], table: readonly Word[]): boolean {
  if (cell.length <= PROSE_WORDS) return false
  const own = boundsOf(cell)
  const whole = boundsOf(table)
  const members = new Set(cell)
  if (!own || !whole) return false
  const isInside = ({ box }: Word) =>
    box.x > own.x && right(box) < right(own) && box.y > own.y && bottom(box) < bottom(own)
  return own.width > FULL_WIDTH * whole.width || table.some((word) => isInside(word) && !members.has(word))
}

/** Whether the borders of a row's cells fall again and again between the words of one phrase. */
function cutsPhrases(row: readonly Word[][]): boolean {
  const placed = row.flatMap((cell, column) => cell.map((word) => ({ ...word, column })))
  const cuts = [...Map.groupBy(placed, ({ run }) => run).values()].flatMap((run) =>
    run
      .sort((a, b) => a.box.x - b.box.x)
      .filter(({ column, text, box }, i) => {
        const before = run[i - 1]
        return (
          before &&
          before.column !== column &&
          /^\p{Ll}/u.test(text) &&
          box.x - right(before.box) < WORD_SPACE * box.height
        )
      }),
  )
  return cuts.length >= LEAST_CUTS
}

export function freeProse({ page, frame }: FramedPage, block: WordBlock): WordBlock[] {
  if (block.kind !== 'table') return [block]
  const words = wordsIn(block)
  const isProse = block.rows.map((row) => cutsPhrases(row) || row.some((cell) => isNoCell(cell, words)))
  const first = isProse.indexOf(true)
  const last = isProse.lastIndexOf(true)
  if (first < 0) return [block]

  const stretches: { isFalse: boolean; rows: Word[][][] }[] = []
  for (const [i, row] of block.rows.entries()) {
    const isFalse = isProse[i] || (i > first && i < last && row.filter(isFigure).length < 2)
    if (stretches.at(-1)?.isFalse !== isFalse) stretches.push({ isFalse, rows: [] })
    stretches.at(-1)?.rows.push(row)
  }
  // A run goes as a whole to the first false stretch that has a word of it.
  const homes = new Map(
    stretches
      .toReversed()
      .flatMap((stretch) => (stretch.isFalse ? stretch.rows.flat(2).map(({ run }) => [run, stretch] as const) : [])),
  )
  return stretches.flatMap((stretch, i): WordBlock[] => {
    if (stretch.isFalse)
      return alignPage(
        layOutItems(
          page,
          frame,
          page.textItems.filter((_, run) => homes.get(run) === stretch),
        ).page,
      )
    const rows = stretch.rows
      .map((row) => row.map((cell) => cell.filter(({ run }) => !homes.has(run))))
      .filter((row) => row.flat().length > 0)
    return rows.length > 0 ? [{ kind: 'table', hasHeader: i === 0 && block.hasHeader, rows }] : []
  })
}
