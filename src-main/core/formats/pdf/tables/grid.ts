import { joinText } from '../../../text/language/scripts'
import { columnNames, type HeaderCell } from '../../../text/tables/header'
import type { Strike } from '../states/strikes'
import type { Table, Word } from '../words'
import { isAmount, type PrintedRow, type Segment } from './printed-rows'
import { type Column, holdsFigures, overlaps, type Region } from './regions'

type Placed = HeaderCell & { words: Word[] }

const centre = ({ x, end }: Column) => (x + end) / 2
const overlapOf = (a: Column, b: Column) => Math.min(a.end, b.end) - Math.max(a.x, b.x)

/** The column that a segment is in, counting the labels as 0. Where it is in none, the nearest. */
function columnOf(segment: Segment, { columns, labelLimit }: Region, isFirst: boolean): number {
  const clearOfColumns = (columns[0]?.x ?? 0) - 3 * (segment.words[0]?.box.height ?? 0)
  if (isFirst && (segment.x < labelLimit || segment.end < clearOfColumns)) return 0
  const overlapping = columns.map((column) => overlapOf(column, segment))
  return 1 + overlapping.indexOf(Math.max(...overlapping))
}

function cellsOf({ segments }: PrintedRow, region: Region): Word[][] {
  const cells = [[], ...region.columns.map((): Word[] => [])] as Word[][]
  for (const [i, segment] of segments.entries()) cells[columnOf(segment, region, i === 0)]?.push(...segment.words)
  return cells
}

/** A label that wraps is one row with its figures, whether they stand on its first line or its last. */
function bodyRows(region: Region): Word[][][] {
  const { body, columns } = region
  const rows: { cells: Word[][]; hasFigures: boolean }[] = []
  const labelWidth = (columns[0]?.x ?? 0) - Math.min(...body.map(({ segments }) => segments[0]?.x ?? 0))
  for (const [i, printed] of body.entries()) {
    const cells = cellsOf(printed, region)
    const hasFigures = holdsFigures(printed) || (cells[0]?.length === 0 && printed.segments.some(isAmount))
    const open = rows.at(-1)
    const above = body[i - 1]
    const label = cells[0]?.length ? printed.segments[0] : undefined
    const labelAbove = above?.segments[0]
    const gap = above ? (printed.top - above.bottom) / printed.height : 1
    const runsOn = /^\p{Ll}|^\(\p{Ll}/u.test(label?.text ?? '')
    const wasCut =
      labelAbove !== undefined &&
      !/[:：]$/.test(labelAbove.text) &&
      ((/(?:[,&/-]|\b\p{Ll}{2,4})$/u.test(labelAbove.text) && labelAbove.end - labelAbove.x > 0.45 * labelWidth) ||
        labelAbove.end - labelAbove.x > 0.8 * labelWidth)
    const joins =
      open &&
      (open.hasFigures
        ? !hasFigures && (gap < -0.2 || (gap < 0.4 && (runsOn || !label)))
        : gap < 0.5 && (!label || runsOn || wasCut) && !/[:：]$/.test(labelAbove?.text ?? ''))
    if (open && joins) {
      for (const [c, cell] of cells.entries()) open.cells[c]?.push(...cell)
      open.hasFigures ||= hasFigures
    } else rows.push({ cells, hasFigures })
  }
  return rows.map(({ cells }) => cells)
}

/** The columns under a header's segment: those that its rule runs over, or else those that it is centred on. */
function spanOf(
  segment: Segment,
  row: PrintedRow,
  below: readonly Placed[] | undefined,
  region: Region,
  rules: readonly Strike[],
): [number, number] {
  const { columns } = region
  const own = columnOf(segment, region, segment === row.segments[0])
  if (own === 0 || !below) return [own, own + 1]
  const isFree = (column: Column) =>
    row.segments.every(
      (other) =>
        other === segment ||
        Math.abs(centre(other) - centre(column)) > Math.abs(centre(segment) - centre(column)) ||
        other.end < (columns[0]?.x ?? 0) - row.height,
    )
  const rule = rules.find(
    (one) =>
      one.y > row.bottom - 0.4 * row.height &&
      one.y < row.bottom + 0.5 * row.height &&
      one.x <= centre(segment) &&
      one.end >= centre(segment),
  )
  const indexesOf = (test: (column: Column) => boolean) =>
    columns.flatMap((column, i) => (test(column) && isFree(column) ? i + 1 : []))
  const rangeOf = (indexes: readonly number[]): [number, number] =>
    indexes.length > 0 ? [Math.min(...indexes), Math.max(...indexes) + 1] : [own, own + 1]
  if (rule) return rangeOf(indexesOf((column) => overlaps(column, rule)))

  const named = below.filter(({ from }) => from > 0)
  const names = named.map(({ text }) => text)
  const areYears = names.every((name) => /(?:19|20)\d\d/.test(name))
  const isAlone = row.segments.filter(({ end }) => end > (columns[0]?.x ?? 0)).length === 1
  if (isAlone && areYears && named.length > 1) return [named[0]?.from ?? own, named.at(-1)?.to ?? own + 1]
  // With as many labels as names under them, each is the first line of a name.
  const isOverGroup = (new Set(names).size < names.length || areYears) && 2 * (row.segments.length - 1) < names.length
  const under = named.find(({ from, to }) => from <= own && own < to)
  const isOverOne = columns
    .filter((column) => overlaps(column, segment))
    .every((column) => {
      const index = columns.indexOf(column) + 1
      return index >= (under?.from ?? own) && index < (under?.to ?? own + 1)
    })
  if (!isOverGroup && isOverOne) return under ? [under.from, under.to] : [own, own + 1]
  const free = indexesOf(() => true)
  let best = { range: rangeOf([]), width: 0 }
  for (const from of free)
    for (const last of free.filter((i) => i - from >= best.width)) {
      const first = columns[from - 1]
      const final = columns[last - 1]
      const slack = first && final ? Math.max(2 * row.height, (0.3 * (final.end - first.x)) / (last - from + 1)) : 0
      if (first && final && Math.abs((first.x + final.end) / 2 - centre(segment)) < slack)
        best = { range: [from, last + 1], width: last - from + 1 }
    }
  return best.range
}

/** Header rows from the bottom up. A name that wraps is one cell, and a label over several columns is a row above. */
function headerRows(region: Region, rules: readonly Strike[]): Placed[][] {
  const { header, columns } = region
  const rows: Placed[][] = []
  let below: Placed[] | undefined
  for (const row of header.toReversed()) {
    const cells = row.segments.map((segment): Placed => {
      const isNote =
        row.segments.length === 1 &&
        /^\(.*\)$/.test(segment.text) &&
        segment.words.length > 1 &&
        columnOf(segment, region, true) > 0
      const [from, to] = isNote ? [1, columns.length + 1] : spanOf(segment, row, below, region, rules)
      return { text: segment.text, words: [...segment.words], from, to }
    })
    const open = rows[0]
    const fits = (cell: Placed) =>
      open?.every(
        (other) => other.to <= cell.from || other.from >= cell.to || (other.from === cell.from && other.to === cell.to),
      )
    const ownRow: Placed[] = []
    for (const cell of cells.toReversed()) {
      const target = open && fits(cell) ? open : ownRow
      const same = target.find(({ from }) => from === cell.from)
      if (same) Object.assign(same, { text: joinText([cell.text, same.text]), words: [...cell.words, ...same.words] })
      else target.push(cell)
    }
    if (ownRow.length > 0) rows.unshift(ownRow)
    if (cells.filter(({ from }) => from > 0).length > 1 || columns.length === 1) below = cells
  }
  return rows.map((row) => row.sort((a, b) => a.from - b.from))
}

/** Rules that are drawn cell by cell, joined where they meet. */
function joinRules(rules: readonly Strike[], { header }: Region): Strike[] {
  const top = header[0]?.top ?? 0
  const bottom = (header.at(-1)?.bottom ?? 0) + 10
  const joined: Strike[] = []
  for (const rule of rules.filter(({ y }) => y > top && y < bottom).sort((a, b) => a.x - b.x)) {
    const before = joined.find(({ y, end }) => Math.abs(y - rule.y) < 1 && rule.x - end < 1)
    if (before) before.end = Math.max(before.end, rule.end)
    else joined.push({ ...rule })
  }
  return joined
}

export function gridOf(region: Region, rules: readonly Strike[]): Table {
  const width = region.columns.length + 1
  const header = headerRows(region, joinRules(rules, region))
  const printedHeader = header.map((row) =>
    Array.from({ length: width }, (_, c) => row.find(({ from }) => from === c)?.words ?? []),
  )
  const rows = [...printedHeader, ...bodyRows(region)]
  const hasLabels = rows.some(([label]) => label?.length)
  const columns = columnNames(header, width)
  return {
    kind: 'table',
    isGridded: true,
    hasHeader: header.length > 0,
    ...(header.length > 1 && { headerRows: header.length }),
    ...(header.length > 0 && { columns: hasLabels ? columns : columns.slice(1) }),
    rows: hasLabels ? rows : rows.map((row) => row.slice(1)),
  }
}
