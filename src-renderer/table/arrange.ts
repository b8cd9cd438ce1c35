import { needsALook, orderOf } from '../../src-main/contract/cell-wording'
import type { Column, Grid, GridCell, GridRow } from '../../src-main/contract/table'

// Which rows are shown, and in what order.

/** `hidden` are keys of values. `from` and `to` are numbers, days or ISO dates. */
export type Filter = { hidden: string[]; text: string; from: string; to: string }

export type Arrangement = {
  /** With no column, by the documents' names. */
  sort: { column: number | null; way: 1 | -1 } | null
  filters: Record<number, Filter | undefined>
  text: string
  flaggedOnly: boolean
}

export const UNARRANGED: Arrangement = { sort: null, filters: {}, text: '', flaggedOnly: false }
export const NO_FILTER: Filter = { hidden: [], text: '', from: '', to: '' }

const collator = new Intl.Collator(undefined, { numeric: true })

export const keyOf = ({ state, value }: GridCell, { type }: Column) =>
  value && type !== 'text' ? `=${value.text}` : state

const wordsOf = ({ value, clause }: GridCell) => `${value?.text ?? ''} ${clause}`
const holds = (text: string, wanted: string) => text.toLowerCase().includes(wanted.trim().toLowerCase())

function isInRange({ value }: GridCell, { type }: Column, { from, to }: Filter): boolean {
  if (!from && !to) return true
  const order = value && orderOf(type, value)
  if (typeof order === 'number') return (!from || order >= Number(from)) && (!to || order <= Number(to))
  return (
    type === 'date' &&
    order !== null &&
    /^\d{4}-/.test(order) &&
    order >= from.slice(0, order.length) &&
    (!to || order <= to)
  )
}

const passes = (cell: GridCell, column: Column, filter: Filter) =>
  !filter.hidden.includes(keyOf(cell, column)) && holds(wordsOf(cell), filter.text) && isInRange(cell, column, filter)

/** Whichever the way, figures come before words, and cells without a value last. */
function compareCells(a: GridCell | undefined, b: GridCell | undefined, { type }: Column, way: 1 | -1): number {
  const [first, second] = [a, b].map((cell) =>
    cell?.value ? orderOf(type, cell.value) : (type === 'text' && cell?.clause) || null,
  )
  const rank = (order: typeof first) => ['number', 'string', 'object'].indexOf(typeof order)
  if (typeof first === 'number' && typeof second === 'number') return way * (first - second)
  return rank(first) - rank(second) || way * collator.compare(String(first), String(second))
}

export function arrange(
  { rows, columns }: Pick<Grid, 'rows' | 'columns'>,
  { sort, filters, text, flaggedOnly }: Arrangement,
): GridRow[] {
  const isShown = ({ doc, cells }: GridRow) =>
    (!flaggedOnly || cells.some(needsALook)) &&
    (!text || holds([doc, ...cells.map(wordsOf)].join(' '), text)) &&
    columns.every((column, i) => {
      const cell = cells[i]
      const filter = filters[column.id]
      return !cell || !filter || passes(cell, column, filter)
    })
  const shown = rows.filter(isShown)
  if (!sort) return shown
  const at = columns.findIndex(({ id }) => id === sort.column)
  const column = columns[at]
  return shown.sort((a, b) =>
    column ? compareCells(a.cells[at], b.cells[at], column, sort.way) : sort.way * collator.compare(a.doc, b.doc),
  )
}
