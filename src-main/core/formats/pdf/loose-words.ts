import { boundsOf, onSameRow, right, type Word, type WordBlock, wordsIn } from './words'

// In a narrow justified column, the gap after a sentence can be wide enough to pass for the edge of the column. Layout
// then gives the end of that row to whatever stands beside it.

/** In line heights. */
const WIDEST_SPACE = 2
const PROSE_WORDS = 5
const LEAST_FLUSH_ROWS = 4
/** A gap that so many rows have at one place is the edge of a column after all. */
const GUTTER_ROWS = 3

/** The page's rows as they were typeset: each is one or more runs. */
function typesetRows(words: readonly Word[]): Word[][] {
  const rows: Word[][] = []
  for (const run of [...Map.groupBy(words, (word) => word.run)].sort(([a], [b]) => a - b).map(([, own]) => own)) {
    const last = rows.at(-1)?.at(-1)?.box
    const first = run[0]?.box
    const gap = last && first && onSameRow(last, first) ? (first.x - right(last)) / last.height : -1
    if (gap > -0.2 && gap < WIDEST_SPACE) rows.at(-1)?.push(...run)
    else rows.push(run)
  }
  return rows
}

/** Gives a row of a justified paragraph back the words that were torn from it. */
export function withRowsWhole(blocks: WordBlock[]): WordBlock[] {
  const owners = new Map(blocks.flatMap((block) => wordsIn(block).map((word) => [word, block] as const)))
  const rows = typesetRows([...owners.keys()].filter(({ upright }) => upright))
    .filter((row) => row.filter(({ text }) => /\p{Ll}{2}/u.test(text)).length >= PROSE_WORDS - 2)
    .map((words) => ({ words, box: boundsOf(words) as Word['box'], home: owners.get(words[0] as Word) }))
  const isTorn = ({ words, home }: (typeof rows)[number]) => words.some((word) => owners.get(word) !== home)
  const whole = rows.filter((row) => row.home?.kind === 'paragraph' && row.words.length >= PROSE_WORDS && !isTorn(row))

  const torn = rows
    .filter(isTorn)
    .map((row) => ({ ...row, cutAt: row.words.find((word) => owners.get(word) !== row.home)?.box.x ?? 0 }))

  const moved = new Map<Word, WordBlock>()
  for (const { words, box, home, cutAt } of torn) {
    if (torn.filter((other) => Math.abs(other.cutAt - cutAt) < 1.5).length >= GUTTER_ROWS) continue
    const flush = whole.filter(
      (row) => Math.abs(right(row.box) - right(box)) < 1.5 && Math.abs(row.box.x - box.x) < 2 * box.height,
    )
    if (home?.kind !== 'paragraph' || flush.length < LEAST_FLUSH_ROWS) continue
    const at = home.words.indexOf(words[0] as Word)
    const own = new Set(words)
    home.words = home.words.flatMap((word, i) => {
      if (i === at) return words
      return own.has(word) ? [] : word
    })
    for (const word of words) moved.set(word, home)
  }
  if (moved.size === 0) return blocks
  return blocks
    .map((block) => {
      const kept = (words: Word[]) => words.filter((word) => (moved.get(word) ?? block) === block)
      if (block.kind !== 'table') return { ...block, words: kept(block.words) }
      return { ...block, rows: block.rows.map((row) => row.map(kept)).filter((row) => row.flat().length > 0) }
    })
    .filter((block) => wordsIn(block).length > 0)
}
