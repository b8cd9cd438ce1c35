import { create } from 'zustand'
import type { CallEvent } from '../../src-main/contract/events'
import { verbatim } from '../../src-main/contract/notice'
import type { Table, TableSummary } from '../../src-main/contract/table'
import { call, shell } from '../core'
import { t } from '../preferences'
import { onDeparture } from '../state/library'
import { chosenIds } from '../state/scope'
import { refreshStatus } from '../state/status'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'
import { askUser } from '../ui/Questions'

type Tables = { tables: TableSummary[]; current: Table | null; filling: (Work & { stop(): void }) | null }

export const useTables = create<Tables>(() => ({ tables: [], current: null, filling: null }))

/** Shows this table, or else the latest. */
export async function showTable(id?: number): Promise<void> {
  try {
    const tables = await call('tables.list', {})
    const shown = tables.find((table) => table.id === id) ?? tables[0]
    useTables.setState({ tables, current: shown ? await call('tables.get', { id: shown.id }) : null })
  } catch (error) {
    report(error)
  }
}

export async function fillTable({ id, cellsDone, cellCount }: Table): Promise<void> {
  if (useTables.getState().filling) return
  const stopper = new AbortController()
  const stop = () => stopper.abort()
  useTables.setState({ filling: { label: verbatim(t('Starting')), done: cellsDone, total: cellCount, stop } })
  const onEvent = (event: CallEvent) => {
    const { current } = useTables.getState()
    if (event.type === 'progress') useTables.setState({ filling: { ...event, stop } })
    if (event.type !== 'row' || current?.id !== id) return
    useTables.setState({
      current: { ...current, rows: current.rows.map((row) => (row.docId === event.row.docId ? event.row : row)) },
    })
  }
  await call('tables.fill', { id }, { signal: stopper.signal, onEvent }).catch(report)
  await showTable(useTables.getState().current?.id)
  useTables.setState({ filling: null })
  await refreshStatus()
}

export async function startTable(questions: string[]): Promise<void> {
  const table = await call('tables.open', { questions, docs: chosenIds() })
  useTables.setState({ current: table })
  void fillTable(table)
}

export async function removeTable(id: number): Promise<void> {
  const text = t('Its answers are deleted for good. The documents stay.')
  if (await askUser({ title: t('Delete this table?'), text, action: t('Delete'), danger: true }))
    await call('tables.remove', { id }).then(() => showTable(), report)
}

export const exportTable = (id: number) =>
  call('tables.csv', { id })
    .then((csv) => shell({ action: 'save', kind: 'csv', name: t('Table'), content: new TextEncoder().encode(csv) }))
    .catch(report)

export function startTables(): void {
  void showTable()
  // A removed document takes its row with it.
  onDeparture(() => void showTable(useTables.getState().current?.id))
}
