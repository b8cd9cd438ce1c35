import { type DraftLine, rowText } from '../../text/document/document'
import { type HeaderCell, readHeader } from '../../text/tables/header'
import type { FlowBlock } from './flow'
import { isLongRow, joinLines, plainLine } from './lines'

/** A cell as its format has it. One that `continues` is the lower part of the cell above it. */
export type SourceCell = { blocks: FlowBlock[]; across?: number; down?: number; continues?: boolean }
export type SourceRow = { cells: SourceCell[]; isHeader?: boolean }

/** A cell in its columns, from `from` up to but not including `to`. */
type Placed = { line: DraftLine; lines: DraftLine[]; from: number; to: number; isRepeat?: boolean }

const MAX_SPAN = 100
const OPENS_FIGURE = /^[(\p{Sc}]{1,2}$/u
const CLOSES_FIGURE = /^[)%]{1,2}$/

const span = (count = 1) => Math.max(1, Math.min(count || 1, MAX_SPAN))
const isFilled = ({ line }: Placed) => line.text !== '' || line.asides !== undefined

/** A cell that spans rows belongs to each of them. */
function placeCells(source: readonly SourceRow[]): Placed[][] {
  const rows = source.map((): Placed[] => [])
  for (const [r, { cells }] of source.entries()) {
    const row = rows[r] ?? []
    const fromAbove = new Map(row.map((cell) => [cell.from, cell]))
    let from = 0
    for (const { blocks, across, down, continues } of cells) {
      for (let taken = fromAbove.get(from); taken; taken = fromAbove.get(from)) from = taken.to
      const lines = blocks.flatMap((block) => block.lines)
      const above = continues ? rows[r - 1]?.find((cell) => cell.from === from) : undefined
      const cell = above ?? { line: joinLines(lines), lines, from, to: from + span(across) }
      const repeat = { ...cell, line: plainLine(cell.line.text), isRepeat: true }
      row.push(above ? repeat : cell)
      for (const below of rows.slice(r + 1, r + span(down))) below.push(repeat)
      from = cell.to
    }
    row.sort((a, b) => a.from - b.from)
  }
  return rows.map((row) => row.filter(isFilled))
}

/** Accounts give the currency sign and the closing bracket cells of their own, to align the digits. */
function joinFigures(row: readonly Placed[]): Placed[] {
  const joined: Placed[] = []
  for (const cell of row) {
    const last = joined.at(-1)
    const before = last?.line.text ?? ''
    const after = cell.line.text
    const isPart =
      (OPENS_FIGURE.test(before) && /^[\d(.—–−-]/.test(after)) || (CLOSES_FIGURE.test(after) && /[\d)]$/.test(before))
    if (!last || !isPart || last.to !== cell.from) {
      joined.push(cell)
      continue
    }
    const asides = [...(last.line.asides ?? []), ...(cell.line.asides ?? [])]
    const line = { ...plainLine(before + after), ...(asides.length > 0 && { asides }) }
    joined[joined.length - 1] = { line, lines: [line], from: last.from, to: cell.to }
  }
  return joined
}

/** The column that a reader sees at each of the grid's, which may only be there for spacing. */
function visibleColumns(rows: readonly Placed[][]): number[] {
  const cells = rows.flatMap((row, r) => row.map((cell) => ({ ...cell, r, isAlone: row.length === 1 })))
  const starting = Map.groupBy(cells, ({ from }) => from)
  const width = cells.reduce((most, { to }) => Math.max(most, to), 0)
  const columns: number[] = []
  let open = { index: -1, rows: new Set<number>(), reach: 0 }
  for (let c = 0; c < width; c++) {
    const own = starting.get(c) ?? []
    const isNew = own.length > 0 && (c >= open.reach || own.some(({ r }) => open.rows.has(r)))
    if (isNew) open = { index: open.index + 1, rows: new Set(), reach: 0 }
    for (const { r, to, isAlone } of own) {
      open.rows.add(r)
      if (!isAlone) open.reach = Math.max(open.reach, to)
    }
    columns.push(Math.max(0, open.index))
  }
  return columns
}

/** A row is one line, unless its cells hold paragraphs: those are cited by the sentence. */
function rowLines(row: readonly Placed[], width: number): DraftLine[] {
  const cells = new Array<string>(width).fill('')
  for (const { line, from } of row) cells[from] = line.text
  const text = rowText(cells)
  if (isLongRow(text)) return row.flatMap(({ lines, isRepeat }) => (isRepeat ? [] : lines))
  const asides = row.flatMap(({ line, from }) => line.asides?.map((aside) => ({ ...aside, column: from })) ?? [])
  return [{ ...plainLine(text), cells, ...(asides.length > 0 && { asides }) }]
}

/** A table, and after it the pictures in its cells. With one column, it is only a frame around its text. */
export function tableBlocks(source: readonly SourceRow[]): FlowBlock[] {
  const inner = source.flatMap(({ cells }) => cells.flatMap(({ blocks }) => blocks))
  const placed = placeCells(source).map(joinFigures)
  const columns = visibleColumns(placed)
  const width = (columns.at(-1) ?? 0) + 1
  if (width < 2) return inner

  const rows = placed
    .map((row, r) => ({
      isHeader: source[r]?.isHeader,
      cells: row.map((cell) => ({ ...cell, from: columns[cell.from] ?? 0, to: (columns[cell.to - 1] ?? 0) + 1 })),
    }))
    .filter(({ cells }) => cells.length > 0)
  const live = rows.filter(({ cells }) => cells.some(({ line }) => line.text))
  const header = readHeader(
    live.map(({ cells }) =>
      cells.flatMap(({ line: { text }, from, to }): HeaderCell[] => (text ? [{ text, from, to }] : [])),
    ),
    width,
    Math.max(
      0,
      live.findIndex(({ isHeader }) => !isHeader),
    ),
  )
  const lines = rows.flatMap(({ cells }) => rowLines(cells, width))
  return [{ kind: 'table', ...header, lines }, ...inner.filter(({ embedded }) => embedded)]
}

/** A table of plain text, whose first row names its columns. */
export const simpleTable = (rows: readonly (readonly string[])[]): FlowBlock[] =>
  tableBlocks(
    rows.map((row, r) => ({
      isHeader: r === 0,
      cells: row.map((text) => ({ blocks: [{ kind: 'paragraph', lines: [plainLine(text)] }] })),
    })),
  )
