import type { Answer, AskMode } from '../../contract/answer'
import { PinciteError } from '../../contract/errors'
import type { Table } from '../../contract/table'
import { count } from '../../contract/wording'
import { answerTurn } from '../chat/answer-turn'
import { isAboutFailedModel } from '../search/notices'
import type { Caller, Services } from '../services'
import { markNeedsModel, needsModel, saveCell } from '../store/tables'

type Job = Table & { mode: AskMode }

/** A cell that could not be asked as the others are is no answer, so this throws and the cell stays empty. */
async function answerCell(
  services: Services,
  { id, mode }: Job,
  question: string,
  docId: string,
  signal: AbortSignal,
): Promise<Answer> {
  const { db, models } = services
  if (models.isWriterExpected) markNeedsModel(db, id)
  const request = { question, mode, docIds: [docId], needsModel: needsModel(db, id) }
  const answer = await answerTurn(services, request, { signal, emit() {} })
  signal.throwIfAborted()
  if (answer.model) markNeedsModel(db, id)
  const failure = answer.status === 'not_found' && answer.notices.find(isAboutFailedModel)
  if (failure) throw new PinciteError('model_failed', failure)
  return answer
}

/** Each cell is saved as it finishes, so a stop or a restart loses at most the one under way. */
export async function fillTable(services: Services, table: Job, { signal, emit }: Caller): Promise<void> {
  const { id, rows, questions, cellCount } = table
  let done = table.cellsDone
  for (const row of rows) {
    for (const [position, question] of questions.entries()) {
      if (row.cells[position]) continue
      emit({ type: 'progress', label: `${row.doc} (${done} of ${count(cellCount, 'cell')})`, done, total: cellCount })
      const answer = await answerCell(services, table, question, row.docId, signal)
      saveCell(services.db, id, row.docId, position, answer)
      row.cells[position] = answer
      done++
      if (row.cells.includes(null)) emit({ type: 'row', row })
    }
    emit({ type: 'row', row })
  }
}
