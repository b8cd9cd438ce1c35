import { joinText } from '../../../text/language/scripts'
import { type HeaderCell, namesColumns, readHeader } from '../../../text/tables/header'
import { boundsOf, right, type Table, type Word, type WordBlock, wordsIn } from '../words'

const ROWS_SAMPLED = 40
/** A page's header, a footnote or "continued" may stand between the parts of a table. */
const MOST_WORDS_BETWEEN = 25

const cellsOf = (row: readonly Word[][]): HeaderCell[] =>
  row.flatMap((cell, from) =>
    cell.length > 0 ? { text: joinText(cell.map(({ text }) => text)), from, to: from + 1 } : [],
  )
const widthOf = ({ rows }: Table) => rows.reduce((most, row) => Math.max(most, row.length), 0)
const pageOf = (block: WordBlock) => wordsIn(block)[0]?.box.page ?? 0

/** Whether the two have as many columns, and those are equally far apart. Facing pages have different margins. */
function haveSameColumns(a: Table, b: Table): boolean {
  const edges = (table: Table) =>
    Array.from({ length: widthOf(table) }, (_, c) =>
      boundsOf(table.rows.slice(table.headerRows ?? Number(table.hasHeader ?? 0)).flatMap((row) => row[c] ?? [])),
    )
  const first = edges(a)
  const second = edges(b)
  const shift = (first[0]?.x ?? 0) - (second[0]?.x ?? 0)
  const isInLine = (c: number, by: number) => {
    const upper = first[c]
    const lower = second[c]
    return !upper || !lower || (upper.x < right(lower) + by && lower.x + by < right(upper))
  }
  return first.length === second.length && [0, shift].some((by) => first.every((_, c) => isInLine(c, by)))
}

/** Names each table's columns, from its own header or from that of the part on the page before. */
export function carryHeadersOver(blocks: readonly WordBlock[]): void {
  let previous: Table | undefined
  let between = 0
  for (const block of blocks) {
    if (block.kind !== 'table') {
      if (block.kind !== 'furniture') between += block.words.length
      if (block.kind === 'heading' && !/continued|续/i.test(joinText(block.words.map(({ text }) => text))))
        previous = undefined
      continue
    }
    const sample = block.rows.slice(0, ROWS_SAMPLED).map(cellsOf)
    const hasOwnNames = block.hasHeader && (block.isGridded || namesColumns(sample[0] ?? []))
    const follows = previous?.columns && between <= MOST_WORDS_BETWEEN && pageOf(block) === pageOf(previous) + 1
    if (previous && follows && !hasOwnNames && haveSameColumns(previous, { ...block, hasHeader: false })) {
      Object.assign(block, { hasHeader: false, isContinued: true, columns: previous.columns })
    } else if (!block.isGridded && !block.columns && sample.every((_, r) => block.rows[r]?.length === widthOf(block))) {
      Object.assign(block, readHeader(sample, widthOf(block), Number(hasOwnNames ?? false)))
    }
    previous = block
    between = 0
  }
}
