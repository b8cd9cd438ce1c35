import { CAPTION } from '../type'
import { isAmount, type PrintedRow, type Segment } from './printed-rows'

export type Column = { x: number; end: number }
/** Rows of figures with the labels between them, and the rows above that name the columns. Labels start before `labelLimit`. */
export type Region = { header: PrintedRow[]; body: PrintedRow[]; columns: Column[]; labelLimit: number }

/** In line heights. */
const MOST_GAP = { body: 2.6, header: 1.8 }
const MOST_LABEL_ROWS = 5
const MOST_HEADER_ROWS = 8
const MOST_NAME_WORDS = 14

export const overlaps = (a: Column, b: Column) => Math.min(a.end, b.end) - Math.max(a.x, b.x) > 0

/** A number that opens a line of text, as a clause's or a note's does, is no figure of a table. */
export function holdsFigures({ segments }: PrintedRow): boolean {
  const amounts = segments.slice(1).filter(isAmount)
  return amounts.some(({ kind, text }) => kind === 'figure' || /\p{Sc}/u.test(text)) || amounts.length > 1
}

/** All but the label that opens a row. */
const valuesOf = ({ segments }: PrintedRow, labelsEnd: number) => segments.filter(({ x }) => x > labelsEnd)

/** Where the labels end: anything that starts further right is in a column. */
function labelEdge(rows: readonly PrintedRow[]): number {
  const seconds = rows.flatMap(({ segments }) => segments[1]?.x ?? [])
  const firsts = rows.flatMap(({ segments: [first] }) => (first && !isAmount(first) ? first.x : []))
  return Math.max(Math.min(...seconds) - 1, Math.min(...firsts, Math.min(...seconds) - 1))
}

/** The stretches across the page in which the rows' values stand. One that straddles two does not join them. */
function columnsOf(rows: readonly PrintedRow[]): Column[] {
  const edge = labelEdge(rows)
  const columns: (Column & { rows: Set<PrintedRow> })[] = []
  const values = rows.flatMap((row) => valuesOf(row, edge).map((segment) => ({ segment, row })))
  const widthOf = ({ x, end }: Segment) => end - x
  for (const { segment, row } of values.sort(
    (a, b) => Number(isAmount(b.segment)) - Number(isAmount(a.segment)) || widthOf(a.segment) - widthOf(b.segment),
  )) {
    const [first, ...others] = columns.filter((column) => overlaps(column, segment))
    if (!first) columns.push({ x: segment.x, end: segment.end, rows: new Set([row]) })
    if (!first || others.some((other) => !other.rows.isDisjointFrom(first.rows))) continue
    for (const other of [...others, { ...segment, rows: new Set([row]) }]) {
      Object.assign(first, { x: Math.min(first.x, other.x), end: Math.max(first.end, other.end) })
      for (const one of other.rows) first.rows.add(one)
    }
    for (const other of others) columns.splice(columns.indexOf(other), 1)
  }
  // A dash is often centred where figures are set to the right, and so makes a column that no row shares with theirs.
  const joined: typeof columns = []
  for (const column of columns.sort((a, b) => a.x - b.x)) {
    const last = joined.at(-1)
    if (last?.rows.isDisjointFrom(column.rows) && column.x - last.end < (rows[0]?.height ?? 0)) {
      last.end = column.end
      last.rows = last.rows.union(column.rows)
    } else joined.push(column)
  }
  return joined.map(({ x, end }) => ({ x, end }))
}

const isNear = (above: PrintedRow | undefined, below: PrintedRow | undefined, lines: number) =>
  above !== undefined && below !== undefined && below.top - above.bottom < lines * Math.max(above.height, below.height)

const firstFigureAt = (rows: readonly PrintedRow[]) =>
  Math.min(...rows.flatMap(({ segments }) => segments.slice(1).find(isAmount)?.x ?? []))

/** Whether a row without figures can stand among these: a label, or more of a cell of words. */
const keepsClearOf = (rows: readonly PrintedRow[], { segments }: PrintedRow) => {
  const figures = rows.flatMap((row) => row.segments.slice(1).filter(isAmount))
  const [first, ...rest] = segments
  const limit = figures.map(({ x }) => x).sort((a, b) => a - b)[figures.length >> 1] ?? 0
  const isLabel =
    first !== undefined &&
    first.x < firstFigureAt(rows) &&
    (first.end < limit || (/:$/.test(first.text) && first.words.length < 16))
  return [...(isLabel ? [] : segments.slice(0, 1)), ...rest].every(
    (segment) => !figures.some((figure) => overlaps(figure, segment)),
  )
}

/** Whether a row's figures stand under those of the rows before it. */
function isInLine(rows: readonly PrintedRow[], { segments }: PrintedRow): boolean {
  const known = rows.slice(-8).flatMap((row) => row.segments.slice(1))
  const own = segments.slice(1).filter(isAmount)
  const fitting = own.filter((segment) => known.some((other) => overlaps(other, segment))).length
  return fitting > 0 || rows.length < 3
}

/** Years or dates over figures name columns, though a lone number such as a footnote's may stand among them. */
const namesPeriods = ({ segments }: PrintedRow) =>
  segments.filter(({ kind }) => kind === 'year' || kind === 'date').length > segments.filter(isAmount).length + 1

const isSentence = (row: PrintedRow | undefined) =>
  row?.segments.some(({ text, words }) => words.length >= MOST_NAME_WORDS || /\p{Ll}{4}[.:]$/u.test(text)) ?? false

function headerAbove(
  rows: readonly PrintedRow[],
  start: number,
  floor: number,
  columns: readonly Column[],
): { from: number; to: number } {
  const left = columns[0]?.x ?? 0
  const reachesColumns = (row: PrintedRow | undefined) => row?.segments.some(({ end }) => end > left) ?? false
  let to = start
  while (
    to > floor &&
    start - to < MOST_LABEL_ROWS &&
    !reachesColumns(rows[to - 1]) &&
    isNear(rows[to - 1], rows[to], MOST_GAP.body)
  )
    to--
  const labelsStart = Math.min(...rows.slice(to, start + 1).map(({ segments }) => segments[0]?.x ?? 0))
  const isNames = (row: PrintedRow | undefined) =>
    row !== undefined &&
    reachesColumns(row) &&
    !CAPTION.test(row.segments[0]?.text ?? '') &&
    row.segments.every(
      ({ x, end, words }) =>
        words.length < MOST_NAME_WORDS && (end < left + row.height || x > labelsStart + (left - labelsStart) / 2),
    )
  let from = to
  const isAmongNames = (i: number) =>
    from < to &&
    i > floor &&
    !reachesColumns(rows[i]) &&
    !isSentence(rows[i]) &&
    isNames(rows[i - 1]) &&
    isNear(rows[i - 1], rows[i + 1], 1)
  while (
    from > floor &&
    to - from < MOST_HEADER_ROWS &&
    (isNames(rows[from - 1]) || isAmongNames(from - 1)) &&
    isNear(rows[from - 1], rows[from], from === to ? MOST_GAP.body : MOST_GAP.header)
  )
    from--
  if (from < to) return { from, to }
  // With no header, only a label that wraps onto the first row belongs to the table.
  const wraps =
    start > to && /^\p{Ll}/u.test(rows[start]?.segments[0]?.text ?? '') && isNear(rows[start - 1], rows[start], 0.5)
  return { from: start - Number(wraps), to: start - Number(wraps) }
}

/** The tables of figures among a page's rows. */
export function regionsOf(rows: readonly PrintedRow[]): Region[] {
  const regions: Region[] = []
  const isFigureRow = (row: PrintedRow | undefined): row is PrintedRow =>
    row !== undefined && holdsFigures(row) && !namesPeriods(row)
  let floor = 0
  for (let start = 0; start < rows.length; start++) {
    const first = rows[start]
    if (!isFigureRow(first)) continue
    const filled = [first]
    let end = start + 1
    for (let i = end; i - end <= MOST_LABEL_ROWS && isNear(rows[i - 1], rows[i], MOST_GAP.body); i++) {
      const row = rows[i] as PrintedRow
      const [only] = row.segments
      const isTotal =
        row.segments.length === 1 &&
        only &&
        isAmount(only) &&
        filled
          .at(-1)
          ?.segments.slice(1)
          .some((above) => overlaps(above, only)) &&
        isNear(rows[i - 1], row, 1)
      if (isTotal || (isFigureRow(row) && isInLine(filled, row))) {
        filled.push(row)
        end = i + 1
      } else if (!keepsClearOf(filled.slice(-8), row)) break
    }
    const last = rows[end]
    const wrapsOn =
      last &&
      last.segments.length === 1 &&
      isNear(rows[end - 1], last, 0.3) &&
      /^[\p{Ll}(]/u.test(last.segments[0]?.text ?? '') &&
      keepsClearOf(filled, last)
    if (wrapsOn) end++
    const columns = columnsOf(filled)
    const { from, to } = headerAbove(rows, start, floor, columns)
    if (filled.length < 2 && (columns.length < 2 || from === to)) continue
    const body = rows.slice(to, end)
    const labelsStart = Math.min(...body.map(({ segments }) => segments[0]?.x ?? 0))
    regions.push({ header: rows.slice(from, to), body, columns, labelLimit: (labelsStart + (columns[0]?.x ?? 0)) / 2 })
    floor = end
    start = end - 1
  }
  return regions
}
