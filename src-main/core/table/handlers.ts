import { PinciteError } from '../../contract/errors'
import type { Scope } from '../../contract/library'
import { notice } from '../../contract/notice'
import { type CellAddress, NewColumn } from '../../contract/table'
import type { Handlers } from '../base/calls'
import type { AskNeeds } from '../chat/asking'
import { deleteUncitedCopies } from '../library/removal'
import { resolveScope } from '../library/scope'
import { listDocuments } from '../store/catalogue'
import { type Db, transaction } from '../store/connection'
import { addCells, deleteRow, deleteTable, documentsOfTable, listTables, openTable, renameTable } from '../store/tables'
import { addColumns, changeColumn, removeColumn, withColumns } from './columns'
import {
  detailedTable,
  detailOf,
  gridOf,
  requireCell,
  requireColumn,
  requireRow,
  requireTable,
  wholeRowOf,
} from './grid'

function documentsIn(db: Db, scope: Scope): string[] {
  const docIds = listDocuments(db, resolveScope(db, scope)).map(({ id }) => id)
  if (docIds.length === 0) throw new PinciteError('not_found', notice('library.nothingToAsk'))
  return docIds
}

function cellAt(db: Db, { id, doc, column: columnId }: CellAddress) {
  const column = requireColumn(db, id, columnId)
  const address = { id, doc: requireRow(db, id, doc), column: columnId }
  return { address, column, detail: () => detailOf(db, requireCell(db, address), column) }
}

/** Copies that only the deleted cells cited go with them. */
function deleting({ db, config }: AskNeeds, work: () => void): null {
  work()
  deleteUncitedCopies(db, config.home)
  return null
}

// Reading values takes the checker, which is slow to import.
export const tableHandlers = {
  'tables.open'({ db }, { questions, columns, name, mode, ...scope }) {
    const all = withColumns([], [...columns, ...questions.map((question) => NewColumn.parse({ question }))])
    return requireTable(db, openTable(db, { name, columns: all, docIds: documentsIn(db, scope), mode }))
  },

  async 'tables.fill'(needs, { id, withRows }, caller) {
    await (await import('./fill')).fillTable(needs, id, withRows, caller)
    return null
  },

  'tables.list': ({ db }) => listTables(db),
  'tables.get': ({ db }, { id }) => ({
    ...requireTable(db, id),
    rows: documentsOfTable(db, id).map((row) => wholeRowOf(db, id, row)),
  }),
  'tables.grid': ({ db }, { id }) => gridOf(db, id),
  'tables.rename'({ db }, { id, name }) {
    renameTable(db, requireTable(db, id).id, name)
    return null
  },
  'tables.remove': (needs, { id }) => deleting(needs, () => deleteTable(needs.db, id)),

  'tables.addColumns'({ db }, { id, columns }) {
    addColumns(db, id, columns)
    return null
  },
  'tables.changeColumn'({ db }, { id, column, to }) {
    changeColumn(db, id, column, to)
    return null
  },
  'tables.removeColumn': (needs, { id, column }) => deleting(needs, () => removeColumn(needs.db, id, column)),

  async 'tables.addDocuments'(needs, { id, ...scope }) {
    const { db } = needs
    const { moveToLatestVersions } = await import('./fill')
    moveToLatestVersions(needs, requireTable(db, id).id)
    transaction(db, () => addCells(db, id, documentsIn(db, scope)))
    return null
  },
  'tables.removeDocument': (needs, { id, doc }) =>
    deleting(needs, () => deleteRow(needs.db, id, requireRow(needs.db, id, doc))),

  'tables.cell': ({ db }, wanted) => cellAt(db, wanted).detail(),

  async 'tables.suggest'(needs, wanted) {
    const { address, column } = cellAt(needs.db, wanted)
    return (await import('./suggestions')).linesWithValues(needs, address.doc, column)
  },

  async 'tables.editCell'(needs, request, { signal }) {
    const { address, column, detail } = cellAt(needs.db, request)
    await (await import('./edit-cell')).editCell(needs, address, column, request, signal)
    return detail()
  },

  async 'tables.askCell'(needs, { whole, ...wanted }, { signal }) {
    const { fillCell, moveToLatestVersions } = await import('./fill')
    const { mode } = requireTable(needs.db, wanted.id)
    moveToLatestVersions(needs, wanted.id)
    const { address, column, detail } = cellAt(needs.db, wanted)
    await fillCell(needs, { address, column, mode: whole ? 'whole' : mode, signal })
    return detail()
  },

  'tables.csv': async ({ db }, { id }) => (await import('./csv')).toCsv(detailedTable(db, id)),
  async 'tables.xlsx'({ db }, { id, language }) {
    const { toXlsx } = await import('./xlsx')
    return { base64: (await toXlsx(detailedTable(db, id), language)).toString('base64') }
  },
} satisfies Handlers<AskNeeds>
