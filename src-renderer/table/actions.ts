import { titleOf } from '../../src-main/contract/cell-wording'
import type { Request } from '../../src-main/contract/methods'
import {
  type CellAddress,
  type CellDetail,
  type Column,
  type Grid,
  type GridRow,
  type NewColumn,
  type Template,
  templateFileOf,
} from '../../src-main/contract/table'
import { call, pick, saveAs } from '../core'
import { localeOf, t } from '../preferences'
import { confirmDone, report } from '../ui/Alerts'
import { askName, askUser } from '../ui/Questions'
import type { Arrangement } from './arrange'
import { fillTable, reloadTable, replaceRows, showTable, useTables } from './store'

export const rearrange = (change: Partial<Arrangement>) =>
  useTables.setState(({ arrangement }) => ({ arrangement: { ...arrangement, ...change } }))

export const closeDialog = () => useTables.setState({ dialog: null })

/** After a change that leaves cells to be asked. A dialog stays open if the change is refused. */
export const growTable = (id: number, change: Promise<unknown>) =>
  change
    .then(closeDialog)
    .then(reloadTable)
    .then(() => fillTable(id), report)

export const saveColumn = (id: number, to: NewColumn, column?: Column) =>
  growTable(
    id,
    column
      ? call('tables.changeColumn', { id, column: column.id, to })
      : call('tables.addColumns', { id, columns: [to] }),
  )

const isSureToDelete = (title: string) =>
  askUser({
    title,
    text: t('Its answers, and what you wrote in them, are deleted for good. The documents stay.'),
    action: t('Delete'),
    danger: true,
  })

export async function removeColumn(id: number, column: Column): Promise<void> {
  if (!(await isSureToDelete(t('Delete the column “{}”?', titleOf(column))))) return
  rearrange({ filters: { ...useTables.getState().arrangement.filters, [column.id]: undefined } })
  await call('tables.removeColumn', { id, column: column.id }).then(reloadTable, report)
}

export async function removeRow(id: number, { docId, doc }: GridRow): Promise<void> {
  if (await isSureToDelete(t('Take {} out of the table?', doc)))
    await call('tables.removeDocument', { id, doc: docId }).then(reloadTable, report)
}

export async function removeTable({ id }: Grid): Promise<void> {
  if (!(await isSureToDelete(t('Delete this table?')))) return
  const { filling } = useTables.getState()
  if (filling?.id === id) filling.stop()
  await call('tables.remove', { id }).then(() => showTable(), report)
}

export async function renameTable({ id, name: before }: Grid): Promise<void> {
  const name = await askName(t('Rename'), before)
  if (name) await call('tables.rename', { id, name }).then(reloadTable, report)
}

function showCell(
  { id, doc, column }: CellAddress,
  { found: _found, answer: _answer, sources: _sources, ...cell }: CellDetail,
): void {
  const { current } = useTables.getState()
  const row = current?.rows.find(({ docId }) => docId === doc)
  const at = current?.columns.findIndex((one) => one.id === column) ?? -1
  if (row && at >= 0) replaceRows(id, new Map([[doc, { ...row, cells: row.cells.with(at, cell) }]]))
}

export const editCell = (address: CellAddress, change: Omit<Request<'tables.editCell'>, keyof CellAddress>) =>
  call('tables.editCell', { ...address, ...change }).then((detail) => showCell(address, detail), report)

/** The row may move on to its file's new version. */
export const askCell = (address: CellAddress, whole: boolean, signal: AbortSignal) =>
  call('tables.askCell', { ...address, whole }, { signal }).then(reloadTable, report)

export const exportCsv = ({ id, name }: Grid) =>
  call('tables.csv', { id })
    .then((csv) => saveAs({ kind: 'csv', name }, csv))
    .catch(report)

export const exportXlsx = ({ id, name }: Grid) =>
  call('tables.xlsx', { id, language: localeOf() })
    .then((file) => saveAs({ kind: 'xlsx', name }, file))
    .catch(report)

export async function saveAsTemplate({ name: suggested, columns }: Grid): Promise<void> {
  const name = await askName(t('Save as a template'), suggested)
  if (name) await keepTemplate({ name, columns }).catch(report)
}

async function keepTemplate(template: Template): Promise<void> {
  const { name } = template
  const isTaken = (await call('templates.list', {})).some((other) => other.name === name && other.language === null)
  if (
    isTaken &&
    !(await askUser({ title: t('Replace your template “{}”?', name), action: t('Replace'), danger: true }))
  )
    return
  await call('templates.save', template)
  confirmDone(t('Template saved'))
}

export async function importTemplates(): Promise<void> {
  for (const path of await pick('files')) await call('templates.read', { path }).then(keepTemplate).catch(report)
}

export const exportTemplate = (template: Template) =>
  saveAs({ kind: 'json', name: template.name }, templateFileOf(template)).catch(report)

export async function removeTemplate({ name }: Template): Promise<void> {
  if (await askUser({ title: t('Delete the template “{}”?', name), action: t('Delete'), danger: true }))
    await call('templates.remove', { name }).catch(report)
}
