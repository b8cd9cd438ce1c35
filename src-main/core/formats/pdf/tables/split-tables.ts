import {
  bottom,
  boundsOf,
  middle,
  onSameRow,
  right,
  rowsOf,
  type Table,
  type Word,
  type WordBlock,
  wordsIn,
} from '../words'
import { cellsOf, isFigure } from './table-rows'

// liteparse can take a table's labels for a column of text, and its column names for a paragraph. A figure without
// its label says nothing, so the pieces are put together again by where they stand.

const MOST = 0.7
const MAX_HEADER_ROWS = 5

const share = <T>(items: readonly T[], test: (item: T) => boolean) => items.filter(test).length / (items.length || 1)
const startsWithFigure = (row: readonly Word[][]) => /^\W{0,2}\d/.test(row.flat()[0]?.text ?? '')
const isProse = (block: WordBlock): block is Exclude<WordBlock, Table> =>
  block.kind !== 'table' && block.kind !== 'furniture'

/** Gives a table of bare figures the labels that stand to the left of its rows. */
function withLabels(blocks: WordBlock[], table: Table): WordBlock[] {
  const area = boundsOf(wordsIn(table))
  if (!area || table.rows.length < 2 || share(table.rows, startsWithFigure) < MOST) return blocks
  const beside = blocks.filter((block) => {
    const own = block !== table && block.kind !== 'furniture' && boundsOf(wordsIn(block))
    const slack = 2 * (wordsIn(block)[0]?.size ?? 0)
    return own && right(own) <= area.x && own.y >= area.y - slack && bottom(own) <= bottom(area) + slack
  })
  const tops = table.rows.map((row) => boundsOf(row.flat()))
  const labelRows = rowsOf(
    beside.flatMap(wordsIn).sort((a, b) => (onSameRow(a.box, b.box) ? a.box.x - b.box.x : a.box.y - b.box.y)),
  )
  const isAligned = (row: readonly Word[]) => tops.some((top) => top && row[0] && onSameRow(top, row[0].box))
  if (labelRows.length < MOST * table.rows.filter(startsWithFigure).length || share(labelRows, isAligned) < MOST)
    return blocks

  const labels = table.rows.map((): Word[][] => [])
  for (const row of labelRows) {
    const cells =
      labels[
        Math.max(
          0,
          tops.findLastIndex((top) => top && row[0] && top.y <= middle(row[0].box)),
        )
      ] ?? []
    if (cells.length === 0) cells.push(...cellsOf(row))
    else cells.at(-1)?.push(...row)
  }
  const width = Math.max(...labels.map((cells) => cells.length))
  table.rows = table.rows.map((row, i) => [
    ...Array.from({ length: width - (labels[i]?.length ?? 0) }, () => []),
    ...(labels[i] ?? []),
    ...row,
  ])
  return blocks.filter((block) => !beside.includes(block))
}

/** Makes the text just above a table its header, if that text stands in the table's columns. */
function withHeader(blocks: WordBlock[], table: Table): WordBlock[] {
  const above = blocks[blocks.indexOf(table) - 1]
  const width = table.rows[0]?.length ?? 0
  if (!above || !isProse(above) || table.rows.length < 2 || width < 3 || table.rows.some((row) => row.length !== width))
    return blocks
  const rows = rowsOf(above.words)
  const own = boundsOf(above.words)
  const area = boundsOf(wordsIn(table))
  const isClose = own && area && area.y > own.y && area.y - bottom(own) < 2 * (above.words[0]?.size ?? 0)
  const pieces = rows.flatMap(cellsOf)
  if (!isClose || rows.length > MAX_HEADER_ROWS || pieces.length < Math.max(rows.length + 2, width - 1)) return blocks

  const columns = Array.from({ length: width }, (_, i) => boundsOf(table.rows.flatMap((row) => row[i] ?? [])))
  const header = columns.map((): Word[] => [])
  for (const run of pieces.flatMap((piece) => [...Map.groupBy(piece, (word) => word.run).values()])) {
    const box = boundsOf(run)
    const distances = columns.map((column) =>
      column && box ? Math.abs(column.x + right(column) - box.x - right(box)) : Number.POSITIVE_INFINITY,
    )
    header[distances.indexOf(Math.min(...distances))]?.push(...run)
  }
  table.rows.unshift(header)
  table.hasHeader = true
  return blocks.filter((block) => block !== above)
}

/** A column of page numbers or amounts goes back to the ends of the rows that it belongs to. */
function withEndings(blocks: WordBlock[], column: WordBlock): WordBlock[] {
  const figures = isProse(column) ? rowsOf(column.words) : []
  if (
    figures.length < 3 ||
    share(figures, (row) => isFigure(row) || /^[ivx]+$/.test(row.map(({ text }) => text).join(' '))) < 1
  )
    return blocks
  const rows = blocks
    .filter((block) => block !== column)
    .filter(isProse)
    .flatMap((block) => rowsOf(block.words).map((row) => ({ block, last: row.at(-1) as Word })))
  const homes = figures.map(([figure]) =>
    rows
      .filter(
        ({ last }) =>
          figure && onSameRow(last.box, figure.box) && last.box.x < figure.box.x && /\p{L}/u.test(last.text),
      )
      .at(-1),
  )
  if (homes.includes(undefined)) return blocks
  for (const [i, home] of homes.entries())
    home?.block.words.splice(home.block.words.indexOf(home.last) + 1, 0, ...(figures[i] ?? []))
  return blocks.filter((block) => block !== column)
}

/** Two labels can come in one cell, and the second's figures as a row of their own further down. */
function returnLabels(table: Table): void {
  const isAmount = (cell: Word[]) => cell.length === 0 || isFigure(cell)
  for (const bare of table.rows.filter((row) => row[0]?.length && row.length > 1 && row.every(isAmount))) {
    const isLevel = (word: Word) => bare.flat().every(({ box }) => onSameRow(box, word.box) && right(word.box) < box.x)
    const holder = table.rows.find(
      ([label = [], ...rest]) => label.some(isLevel) && !label.every(isLevel) && rest.some(isFigure),
    )
    const [labels] = holder ?? []
    if (!holder || !labels) continue
    bare.unshift(labels.filter(isLevel))
    holder[0] = labels.filter((word) => !bare[0]?.includes(word))
    table.rows.splice(table.rows.indexOf(bare), 1)
    const below = table.rows.findIndex((row) => (row.flat()[0]?.box.y ?? 0) > (bare[0]?.[0]?.box.y ?? 0))
    table.rows.splice(below < 0 ? table.rows.length : below, 0, bare)
  }
}

/** The numbers scattered over a chart are no table. */
function isChart({ rows }: Table): boolean {
  const cells = rows.flat()
  const filled = cells.filter((cell) => cell.length > 0)
  const isRagged =
    filled.length < 0.9 * cells.length || rows.length < 4 || rows.some((row) => row.length !== rows[0]?.length)
  return isRagged && share(filled, isFigure) > 0.85 && share(rows, startsWithFigure) === 1
}

/** Column names that wrap come as rows of their own, with nothing in the first column. */
function joinHeaderRows(table: Table): void {
  const [header] = table.rows
  const isMoreHeader = (row: readonly Word[][] | undefined) =>
    row && row.length === header?.length && row.length > 2 && row[0]?.length === 0 && !row.some(isFigure)
  while (table.hasHeader && table.rows.length > 2 && isMoreHeader(table.rows[1])) {
    for (const [i, cell] of (table.rows.splice(1, 1)[0] ?? []).entries()) header?.[i]?.push(...cell)
  }
}

/** One page's blocks, with each table in one piece. */
export function mendTables(page: readonly WordBlock[]): WordBlock[] {
  let blocks = [...page]
  for (const block of page) {
    if (!blocks.includes(block) || (block.kind === 'table' && block.isGridded)) continue
    blocks = block.kind === 'table' ? withHeader(withLabels(blocks, block), block) : withEndings(blocks, block)
    if (block.kind !== 'table') continue
    joinHeaderRows(block)
    returnLabels(block)
  }
  return blocks.flatMap((block) =>
    block.kind === 'table' && !block.isGridded && isChart(block)
      ? block.rows.map((row): WordBlock => ({ kind: 'paragraph', words: row.flat() }))
      : block,
  )
}
