import { create } from 'zustand'
import { isToBeFilled } from '../../src-main/contract/cell-wording'
import type { CallEvent } from '../../src-main/contract/events'
import { verbatim } from '../../src-main/contract/notice'
import type { Column, Grid, GridRow, NewColumn, TableSummary } from '../../src-main/contract/table'
import { call } from '../core'
import { show } from '../layout'
import { t } from '../preferences'
import { onDeparture } from '../state/library'
import { chosenIds } from '../state/scope'
import { refreshStatus } from '../state/status'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'
import { type Arrangement, UNARRANGED } from './arrange'

/** More columns than this do not fit beside the library and a document. */
const NARROW_COLUMNS = 2
const REDRAW_MS = 150

export type Chosen = { doc: string; column: number }
type Filling = Work & { id: number; stop(): void }
type Open = { kind: 'column'; column?: Column } | { kind: 'filter'; column: Column } | { kind: 'documents' }

type Tables = {
  tables: TableSummary[]
  /** Null while a new table is being set up. */
  current: Grid | null
  filling: Filling | null
  chosen: Chosen | null
  arrangement: Arrangement
  dialog: Open | null
  /** The questions for a new table, one on each line. */
  draft: string
}

export const useTables = create<Tables>(() => ({
  tables: [],
  current: null,
  filling: null,
  chosen: null,
  arrangement: UNARRANGED,
  dialog: null,
  draft: '',
}))

export const cellsLeft = ({ rows }: Grid) => rows.reduce((sum, { cells }) => sum + cells.filter(isToBeFilled).length, 0)

export function setCurrent(current: Grid | null): void {
  const before = useTables.getState()
  const { chosen } = before
  const isSame = current !== null && current.id === before.current?.id
  const isStillThere =
    isSame &&
    current.rows.some(({ docId }) => docId === chosen?.doc) &&
    current.columns.some(({ id }) => id === chosen?.column)
  useTables.setState({ current, chosen: isStillThere ? chosen : null, ...(!isSame && { arrangement: UNARRANGED }) })
  if (!isSame) show({ isWide: (current?.columns.length ?? 0) > NARROW_COLUMNS })
}

/** Shows this table, or else the latest. */
export async function showTable(id?: number): Promise<void> {
  try {
    const tables = await call('tables.list', {})
    const shown = tables.find((table) => table.id === id) ?? tables[0]
    useTables.setState({ tables })
    setCurrent(shown ? await call('tables.grid', { id: shown.id }) : null)
  } catch (error) {
    report(error)
  }
}

export async function reloadTable(): Promise<void> {
  const { current } = useTables.getState()
  if (current) await showTable(current.id)
}

export function replaceRows(id: number, rows: ReadonlyMap<string, GridRow>): void {
  const { current } = useTables.getState()
  if (current?.id !== id) return
  // A row may be from before a column was added, or be that of a file's new version.
  const fits = (row: GridRow) =>
    row.cells.length === current.columns.length && current.rows.some(({ docId }) => docId === row.docId)
  if ([...rows.values()].every(fits))
    useTables.setState({ current: { ...current, rows: current.rows.map((row) => rows.get(row.docId) ?? row) } })
  else void reloadTable()
}

async function fill(id: number, stopper: AbortController): Promise<void> {
  const stop = () => stopper.abort()
  const filled = new Map<string, GridRow>()
  let progress: Work = { label: verbatim(t('Starting')), done: 0, total: 1 }
  function redraw(): void {
    useTables.setState({ filling: { ...progress, id, stop } })
    if (filled.size > 0) replaceRows(id, new Map(filled))
    filled.clear()
  }
  let drawn = progress
  const onEvent = (event: CallEvent) => {
    if (event.type === 'progress') progress = event
    if (event.type === 'cell') filled.set(event.row.docId, event.row)
  }
  const timer = setInterval(() => {
    if (drawn !== progress || filled.size > 0) redraw()
    drawn = progress
  }, REDRAW_MS)
  redraw()
  await call('tables.fill', { id, withRows: false }, { signal: stopper.signal, onEvent }).catch(report)
  clearInterval(timer)
  await reloadTable()
  useTables.setState({ filling: null })
  await refreshStatus()
}

let latestRun = { stopper: new AbortController(), over: Promise.resolve() }

/** There is one run at a time. One that is under way is stopped first, so that the new one sees what has changed. */
export function fillTable(id: number): void {
  const before = latestRun
  const stopper = new AbortController()
  before.stopper.abort()
  latestRun = { stopper, over: before.over.then(() => (stopper.signal.aborted ? undefined : fill(id, stopper))) }
}

export async function startTable(columns: NewColumn[], name?: string): Promise<void> {
  const { id } = await call('tables.open', { columns, name, docs: chosenIds() })
  await showTable(id)
  fillTable(id)
}

export function startTables(): void {
  void showTable()
  // A removed document takes its row with it, and the command line may have changed the table.
  onDeparture(reloadTable)
  window.addEventListener('focus', reloadTable)
}
