import type { Answer, AskMode } from '../../contract/answer'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import type { Table } from '../../contract/table'
import type { Caller } from '../base/calls'
import { answerTurn } from '../chat/answer-turn'
import type { AskNeeds } from '../chat/asking'
import { markNeedsModel, needsModel, saveCell } from '../store/tables'
import { sideBySide } from '../workers/side-by-side'

/** A shared server has other users too. */
const MOST_LANES = 8

type TableToFill = Table & { mode: AskMode }

const isAboutFailedModel = ({ code }: Notice) => code === 'answer.withoutVectors' || code === 'answer.withoutReranking'

/** A cell that could not be asked as the others are is no answer, so this throws and the cell stays empty. */
async function answerCell(
  needs: AskNeeds,
  { id, mode }: TableToFill,
  question: string,
  docId: string,
  signal: AbortSignal,
): Promise<Answer> {
  const { db, writers } = needs
  if (writers.isExpected) markNeedsModel(db, id)
  const request = { question, mode, docIds: [docId], needsModel: needsModel(db, id) }
  const answer = await answerTurn(needs, request, { signal, emit() {} })
  signal.throwIfAborted()
  if (answer.model) markNeedsModel(db, id)
  const failure = answer.status === 'not_found' && answer.notices.find(isAboutFailedModel)
  if (failure) throw new PinciteError('model_failed', failure)
  return answer
}

/**
 * Each cell is saved as it finishes, so a stop or a restart loses only those under way. On a server that writes several
 * answers at once, cells run side by side. Finished rows are still reported in order.
 */
export async function fillTable(needs: AskNeeds, table: TableToFill, { signal, emit }: Caller): Promise<void> {
  const { id, rows, questions, cellCount, mode } = table
  const empty = rows.flatMap((row) =>
    questions.flatMap((question, position) => (row.cells[position] ? [] : { row, question, position })),
  )
  const { model } = mode === 'quote' || empty.length === 0 ? { model: null } : await needs.writers.chosen()
  let [done, reported] = [table.cellsDone, 0]
  function reportFinished(): void {
    for (let row = rows[reported]; row && !row.cells.includes(null); row = rows[++reported]) emit({ type: 'row', row })
  }
  reportFinished()
  await sideBySide(Math.min(model?.lanes ?? 1, MOST_LANES), empty, async ({ row, question, position }) => {
    emit({
      type: 'progress',
      label: notice('step.cell', { doc: row.doc, done, total: cellCount }),
      done,
      total: cellCount,
    })
    const answer = await answerCell(needs, table, question, row.docId, signal)
    saveCell(needs.db, id, row.docId, position, answer)
    row.cells[position] = answer
    done++
    if (row.cells.includes(null)) emit({ type: 'row', row })
    reportFinished()
  })
}
