import type { Cell } from '../../contract/document'
import type { EvidenceLine } from '../evidence/lines'
import type { Db } from '../store/connection'
import { getBlocks, getLines, type PlacedBlock } from '../store/content'
import { cellsOf } from '../text/tables/cells'
import { cellKind } from '../text/tables/figure'

/** Outside a spreadsheet, a table this short is read rather than queried. */
const LEAST_ROWS = { sheet: 4, other: 40 }
const ROWS_AT_ONCE = 2000
const ROWS_SAMPLED = 400
const VALUES_SHOWN = { all: 12, some: 3, chars: 40 }
const SUMS_UP = /^(?:grand |sub-? ?)?totals?:?$|^(?:grand |sub-? ?)?total for |^[合总總小]计$/i
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?))?/

/** `source` is its place among the cells. A column of dates is also offered by `period`. */
export type Column = {
  name: string
  source: number
  kind: 'number' | 'date' | 'text'
  period?: 'year' | 'month'
  examples: string[]
}
/** A table of records: one thing to a row, under named columns. */
export type Sheet = { docId: string; name: string; blocks: PlacedBlock[]; columns: Column[]; rowCount: number }
/** A row that has no cells is too long to have kept them. */
export type SheetRow = { n: number; cells: string[]; figures: Map<number, Cell>; isTotal: boolean }

/** As year-month-day. Null for 03/04/2025, which may be in March or in April. */
export function isoDateOf(text: string): string | null {
  const [, year, month = '', day] = YEAR_FIRST.exec(text) ?? []
  if (year) return [year, month.padStart(2, '0'), day?.padStart(2, '0')].filter(Boolean).join('-')
  const time = cellKind(text) === 'date' && /\p{L}{3}/u.test(text) ? Date.parse(`${text} UTC`) : Number.NaN
  const hasDay = /\b\d\d?\b/.test(text)
  return Number.isNaN(time) ? null : new Date(time).toISOString().slice(0, hasDay ? 10 : 7)
}

/** By itself, 2024 is taken for a year. In a column of amounts it is one of them. */
const asFigure = (text: string) => text.replace(/^(?:19|20)\d\d$/, '$&.0')

const bodyStart = ({ first, hasHeader, headerRows = 1 }: PlacedBlock) => first + (hasHeader ? headerRows : 0)

/** Every row, some at a time. */
export function* rowsOf(
  db: Db,
  { docId, blocks }: Pick<Sheet, 'docId' | 'blocks'>,
  atOnce = ROWS_AT_ONCE,
): Generator<SheetRow[]> {
  for (const block of blocks) {
    const context = block.needs.flatMap((n) => getLines(db, docId, n, n)).map(({ text }) => text)
    for (let first = bodyStart(block); first <= block.last; first += atOnce) {
      const lines = getLines(db, docId, first, Math.min(block.last, first + atOnce - 1))
      // An empty first cell makes the first column a value like any other, and not the row's label.
      const shifted = lines.map((line) => ({ ...line, cells: ['·', ...(line.cells ?? []).map(asFigure)] }))
      const all = cellsOf({ ...block, columns: ['', ...(block.columns ?? [])] }, shifted, context)
      const byLine = Map.groupBy(
        all.filter(({ value }) => value !== null),
        ({ line }) => line,
      )
      yield lines
        .filter(({ cells }) => String(cells) !== String(block.columns))
        .map(({ n, cells = [] }) => ({
          n,
          cells,
          figures: new Map(byLine.get(n)?.map((cell) => [cell.column - 1, cell])),
          isTotal: SUMS_UP.test(cells.find(Boolean) ?? ''),
        }))
    }
  }
}

function columnsFrom(name: string, source: number, rows: readonly SheetRow[]): Column[] {
  const filled = rows.filter(({ cells, isTotal }) => cells[source] && !isTotal)
  const values = [...new Set(filled.map(({ cells }) => cells[source]?.slice(0, VALUES_SHOWN.chars) ?? ''))]
  const isMostly = (test: (row: SheetRow) => unknown) => filled.filter(test).length > filled.length / 2
  const some = values.slice(0, VALUES_SHOWN.some)
  if (isMostly(({ figures }) => figures.has(source))) return [{ name, source, kind: 'number', examples: some }]
  if (!isMostly(({ cells }) => isoDateOf(cells[source] ?? '')))
    return [{ name, source, kind: 'text', examples: values.length <= VALUES_SHOWN.all ? values : [...some, '…'] }]
  const example = isoDateOf(some[0] ?? '') ?? ''
  return [
    { name, source, kind: 'date', examples: [example] },
    { name: `${name} (year)`, source, kind: 'date', period: 'year', examples: [example.slice(0, 4)] },
    { name: `${name} (month)`, source, kind: 'date', period: 'month', examples: [example.slice(0, 7)] },
  ]
}

/** The table of records that a line is in. Null for other lines, and for accounts, whose columns are periods. */
export function sheetAt(db: Db, { docId, n, name, kind }: EvidenceLine): Sheet | null {
  const [own] = kind === 'table' ? getBlocks(db, docId, n, n) : []
  const names = own?.columns ?? []
  if (!own || names.filter((each) => /(?:19|20)\d\d/.test(each)).length > names.length / 2 || names.length === 0)
    return null
  // A page break or an empty row divides a table into blocks.
  const blocks = getBlocks(db, docId).filter(
    ({ columns, part, section }) => part === own.part && section === own.section && String(columns) === String(names),
  )
  const rowCount = blocks.reduce((sum, block) => sum + block.last - bodyStart(block) + 1, 0)
  const isSpreadsheet = getLines(db, docId, n, n)[0]?.row !== undefined
  if (rowCount < LEAST_ROWS[isSpreadsheet ? 'sheet' : 'other']) return null
  const [sample = []] = rowsOf(db, { docId, blocks }, ROWS_SAMPLED)
  const distinctName = (each: string, i: number) =>
    each && names.indexOf(each) === i ? each : `${each} ${i + 1}`.trim()
  const columns = names.flatMap((each, i) => columnsFrom(distinctName(each, i), i, sample))
  return { docId, name: [name, own.part].filter(Boolean).join(', '), blocks, columns, rowCount }
}
