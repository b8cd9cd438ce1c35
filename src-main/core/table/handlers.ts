import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Handlers } from '../base/calls'
import type { AskNeeds } from '../chat/asking'
import { deleteUncitedCopies } from '../library/removal'
import { resolveScope } from '../library/scope'
import { listDocuments } from '../store/catalogue'
import type { Db } from '../store/connection'
import { deleteTable, getTable, listTables, openTable } from '../store/tables'
import { toCsv } from './csv'
import { fillTable } from './fill'

function requireTable(db: Db, id: number) {
  const table = getTable(db, id)
  if (table) return table
  throw new PinciteError('not_found', notice('table.deleted'))
}

export const tableHandlers = {
  'tables.open'({ db }, { questions, mode, ...scope }) {
    const docIds = listDocuments(db, resolveScope(db, scope)).map(({ id }) => id)
    if (docIds.length === 0) throw new PinciteError('not_found', notice('library.nothingToAsk'))
    return requireTable(db, openTable(db, questions, docIds, mode))
  },

  'tables.fill': (needs, { id }, caller) => fillTable(needs, requireTable(needs.db, id), caller).then(() => null),

  'tables.list': ({ db }) => listTables(db),
  'tables.get': ({ db }, { id }) => requireTable(db, id),
  'tables.csv': ({ db }, { id }) => toCsv(requireTable(db, id)),
  'tables.remove'({ db, config }, { id }) {
    deleteTable(db, id)
    deleteUncitedCopies(db, config.home)
    return null
  },
} satisfies Handlers<AskNeeds>
