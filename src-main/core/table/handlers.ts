import { PinciteError } from '../../contract/errors'
import { count } from '../../contract/wording'
import { answerTurn } from '../chat/answer-turn'
import { resolveScope } from '../library/scope'
import type { Handlers } from '../services'
import { listDocuments } from '../store/catalogue'
import type { Db } from '../store/connection'
import { deleteTable, getTable, listTables, openTable, saveCell } from '../store/tables'
import { toCsv } from './csv'

function requireTable(db: Db, id: number) {
  const table = getTable(db, id)
  if (table) return table
  throw new PinciteError('not_found', 'The table has been deleted.')
}

export const tableHandlers = {
  'tables.open'({ db }, { questions, mode, ...scope }) {
    const docIds = listDocuments(db, resolveScope(db, scope)).map(({ id }) => id)
    if (docIds.length === 0) throw new PinciteError('not_found', 'There are no documents to ask. Add some first.')
    return requireTable(db, openTable(db, questions, docIds, mode))
  },

  // Each cell is saved as it finishes, so a stop or a restart loses at most the one under way.
  async 'tables.fill'(services, { id }, { signal, emit }) {
    const { rows, questions, mode, cellsDone, cellCount } = requireTable(services.db, id)
    let done = cellsDone
    for (const row of rows) {
      for (const [position, question] of questions.entries()) {
        if (row.cells[position]) continue
        emit({ type: 'progress', label: `${row.doc} (${done} of ${count(cellCount, 'cell')})`, done, total: cellCount })
        const answer = await answerTurn(services, { question, mode, docIds: [row.docId] }, { signal, emit: () => {} })
        signal.throwIfAborted()
        saveCell(services.db, id, row.docId, position, answer)
        row.cells[position] = answer
        done++
        if (row.cells.includes(null)) emit({ type: 'row', row })
      }
      emit({ type: 'row', row })
    }
    return null
  },

  'tables.list': ({ db }) => listTables(db),
  'tables.get': ({ db }, { id }) => requireTable(db, id),
  'tables.csv': ({ db }, { id }) => toCsv(requireTable(db, id)),
  'tables.remove'({ db }, { id }) {
    deleteTable(db, id)
    return null
  },
} satisfies Partial<Handlers>
