import type { Strike } from '../states/strikes'
import { boundsOf, right, rowsOf, type Table, type Word, type WordBlock, wordsIn } from '../words'
import { gridOf } from './grid'
import { isAmount, type PrintedRow, printedRows } from './printed-rows'
import { type Column, holdsFigures, type Region, regionsOf } from './regions'

// liteparse can read a table of figures by its columns, or take its labels for a paragraph. Such a table is put
// together again from where its words stand.

const PROSE = { leastRows: 3, leastWords: 5, fullRow: 0.85, mostGap: 1.2 }

const LEAST = { aligned: 0.75, filled: 0.3, filledWithoutLabels: 0.85, tornRows: 3 }

const wordsOn = ({ segments }: PrintedRow) => segments.flatMap(({ words }) => words)

/** Running text, which on a page of two columns may stand beside a table. Its rows are full, and have no wide gaps. */
function isProse(block: WordBlock): boolean {
  if (block.kind === 'table') return false
  const rows = rowsOf(block.words)
  const widths = rows.map((row) => boundsOf(row)?.width ?? 0)
  const widest = Math.max(...widths)
  const hasGap = (row: readonly Word[]) =>
    row.some((word, i) => i > 1 && word.box.x - right(row[i - 1]?.box ?? word.box) > PROSE.mostGap * word.box.height)
  return (
    rows.length >= PROSE.leastRows &&
    block.words.length >= PROSE.leastWords * rows.length &&
    widths.slice(0, -1).every((width) => width > PROSE.fullRow * widest) &&
    !rows.some(hasGap)
  )
}

/** Whether liteparse already has the region as one table, with a header and each printed row in a row of its own. */
function isWhole({ header, body }: Region, blocks: readonly WordBlock[]): boolean {
  const figureRows = body.filter(holdsFigures)
  const first = figureRows[0]?.segments[0]?.words[0]
  const table = blocks.find((block): block is Table => block.kind === 'table' && wordsIn(block).includes(first as Word))
  if (!table) return false
  const places = new Map(
    table.rows.flatMap((row, r) => row.flatMap((cell, c) => cell.map((word) => [word, { r, c }] as const))),
  )
  if (!header.flatMap(wordsOn).every((word) => places.has(word))) return false
  const rowsTaken = figureRows.map((row) => new Set(wordsOn(row).map((word) => places.get(word)?.r)))
  if (rowsTaken.some((taken) => taken.size > 1 || taken.has(undefined))) return false
  // A ruled cell may hold several lines, but a row has one label.
  const labelled = figureRows.flatMap(({ segments: [label] }) =>
    label && !isAmount(label) ? places.get(label.words[0] as Word)?.r : [],
  )
  if (new Set(labelled).size < labelled.length) return false
  const columnsTaken = (row: PrintedRow) =>
    row.segments.filter(isAmount).map(({ words }) => new Set(words.map((word) => places.get(word)?.c)))
  const isOneToACell = figureRows
    .map(columnsTaken)
    .every(
      (sets) => sets.every(({ size }) => size === 1) && new Set(sets.flatMap((set) => [...set])).size === sets.length,
    )
  return isOneToACell && table.rows.every((row) => row.length === table.rows[0]?.length)
}

const isLabelled = ({ segments: [label] }: PrintedRow) =>
  label?.kind !== 'figure' && /\p{L}.*\p{L}|\d{4}|\p{Lo}/u.test(label?.text ?? '')

/** The share of the figures that are set flush with another of their column, on either side or by their middles. */
function alignedShare(rows: readonly PrintedRow[]): number {
  const figures = rows.flatMap((row) =>
    row.segments
      .slice(1)
      .filter(({ kind }) => kind === 'figure')
      .map((segment) => ({ ...segment, row })),
  )
  const isFlush = (a: Column, b: Column, slack: number) =>
    Math.abs(a.end - b.end) < slack || Math.abs(a.x - b.x) < slack / 2 || Math.abs(a.x + a.end - b.x - b.end) < slack
  const aligned = figures.filter((one) =>
    figures.some((other) => other.row !== one.row && isFlush(one, other, 0.6 * one.row.height)),
  )
  return aligned.length / (figures.length || 1)
}

/** The page numbers of a table of contents only go up. It reads better as a list. */
function isContents({ body, columns }: Region): boolean {
  const numbers = body.filter(holdsFigures).map(({ segments }) => segments.at(-1)?.text ?? '')
  const countsUp = numbers.every((text, i) => /^\d{1,3}$/.test(text) && Number(text) >= Number(numbers[i - 1] ?? 0))
  return countsUp && body.every(({ segments }) => segments.slice(1).filter(isAmount).length < 2) && columns.length < 3
}

/** The numbers on a chart's axes and bars line up too, but have no labels and leave most of a grid empty. */
function isTable(region: Region): boolean {
  const rows = region.body.filter(holdsFigures)
  const filled =
    rows.reduce((sum, { segments }) => sum + segments.length - 1, 0) / (rows.length * region.columns.length)
  if (isContents(region) || (rows.length > 1 && alignedShare(rows) < LEAST.aligned)) return false
  if (rows.filter(isLabelled).length >= rows.length / 2) return filled >= LEAST.filled
  return rows.length > 2 && region.columns.length > 1 && filled >= LEAST.filledWithoutLabels
}

/** Whether several printed rows, each a label with its figures, are spread over different lines. */
function isTorn({ body }: Region, blocks: readonly WordBlock[]): boolean {
  const rows = body.filter((row) => isLabelled(row) && row.segments.filter(({ kind }) => kind === 'figure').length > 1)
  if (rows.length < LEAST.tornRows) return false
  const lines = blocks.flatMap((block) =>
    block.kind === 'table' ? block.rows.map((row) => row.flat()) : rowsOf(block.words),
  )
  const lineOf = new Map(lines.flatMap((line, i) => line.map((word) => [word, i] as const)))
  return rows.filter((row) => new Set(wordsOn(row).map((word) => lineOf.get(word))).size > 1).length >= LEAST.tornRows
}

/** What is left of a block without these words: the parts before and after them. */
function around(block: WordBlock, taken: ReadonlySet<Word>, top: number): [before: WordBlock[], after: WordBlock[]] {
  const side = (isBefore: boolean): WordBlock[] => {
    const keeps = (word: Word) => !taken.has(word) && word.box.y < top === isBefore
    if (block.kind !== 'table') return block.words.some(keeps) ? [{ ...block, words: block.words.filter(keeps) }] : []
    const rows = block.rows.map((row) => row.map((cell) => cell.filter(keeps))).filter((row) => row.flat().length > 0)
    const printed = printedRows(rows.flat(2))
    const isText =
      rows.every((row) => row.filter((cell) => cell.length > 0).length === 1) ||
      (!printed.some(holdsFigures) &&
        printed.filter(({ segments }) => segments.length === 1).length >= printed.length / 2)
    if (isText) return rows.length > 0 ? [{ kind: 'paragraph', words: printed.flatMap(wordsOn) }] : []
    return [{ kind: 'table', hasHeader: isBefore && block.hasHeader, rows }]
  }
  return [side(true), side(false)]
}

function withTable(blocks: readonly WordBlock[], table: Table): WordBlock[] {
  const taken = new Set(wordsIn(table))
  const area = boundsOf([...taken])
  const touched = blocks.filter((block) => wordsIn(block).some((word) => taken.has(word)))
  const parts = touched.map((block) => around(block, taken, area?.y ?? 0))
  const first = blocks.indexOf(touched[0] as WordBlock)
  const last = blocks.indexOf(touched.at(-1) as WordBlock)
  const between = blocks.slice(first, last).filter((block) => !touched.includes(block))
  const isAbove = (block: WordBlock) => (wordsIn(block)[0]?.box.y ?? 0) < (area?.y ?? 0)
  const byHeight = (list: WordBlock[]) => list.sort((a, b) => (wordsIn(a)[0]?.box.y ?? 0) - (wordsIn(b)[0]?.box.y ?? 0))
  return [
    ...blocks.slice(0, first),
    ...byHeight([...parts.flatMap(([before]) => before), ...between.filter(isAbove)]),
    table,
    ...byHeight([...parts.flatMap(([, after]) => after), ...between.filter((block) => !isAbove(block))]),
    ...blocks.slice(last + 1),
  ]
}

/** `isTorn`: some figures could not be given their rows. */
export type Regridded = { blocks: WordBlock[]; isTorn: boolean }

/** A page's blocks, with every table of figures in rows as they are printed. */
export function regrid(page: WordBlock[], rules: readonly Strike[]): Regridded {
  const loose = page
    .filter((block) => !isProse(block))
    .flatMap(wordsIn)
    .filter(({ upright }) => upright)
  const result = { blocks: page, isTorn: false }
  if (loose.filter(({ text }) => /\d/.test(text)).length < 2) return result
  for (const region of regionsOf(printedRows(loose))) {
    if (!isTable(region)) result.isTorn ||= isTorn(region, result.blocks)
    else if (!isWhole(region, result.blocks)) result.blocks = withTable(result.blocks, gridOf(region, rules))
  }
  return result
}
