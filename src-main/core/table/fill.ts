import type { Answer, AskMode } from '../../contract/answer'
import { isToBeFilled } from '../../contract/cell-wording'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import type { CellAddress, Column } from '../../contract/table'
import type { Caller } from '../base/calls'
import { answerTurn } from '../chat/answer-turn'
import type { AskNeeds } from '../chat/asking'
import { deleteUncitedCopies } from '../library/removal'
import { transaction } from '../store/connection'
import { followNewVersions, getCells, saveAnswer } from '../store/table-cells'
import { getColumns, markNeedsModel, needsModel } from '../store/tables'
import { sideBySide } from '../workers/side-by-side'
import { gridOf, gridRowOf, lacksValue, requireTable, wholeRowOf } from './grid'
import { summarise } from './summarise'

/** A shared server has other users too. */
const MOST_LANES = 8

type Asked = { address: CellAddress; column: Column; mode: AskMode; signal: AbortSignal }

const isAboutFailedModel = ({ code }: Notice) => code === 'answer.withoutVectors' || code === 'answer.withoutReranking'

/** A cell that could not be asked as the others are is no answer, so this throws and the cell stays as it is. */
async function answerCell(needs: AskNeeds, { address: { id, doc }, column, mode, signal }: Asked): Promise<Answer> {
  const { db, writers } = needs
  if (writers.isExpected) markNeedsModel(db, id)
  const request = { question: column.question, mode, docIds: [doc], needsModel: needsModel(db, id) }
  const answer = await answerTurn(needs, request, { signal, emit() {} })
  signal.throwIfAborted()
  if (answer.model && mode !== 'whole') markNeedsModel(db, id)
  const failure = answer.status === 'not_found' && answer.notices.find(isAboutFailedModel)
  if (failure) throw new PinciteError('model_failed', failure)
  return answer
}

const whatItAsks = (column?: Column) => JSON.stringify([column?.question, column?.type, column?.options])

/** With `known`, only the value is read again. Nothing is saved if the column has been changed meanwhile. */
export async function fillCell(needs: AskNeeds, asked: Asked, known?: Answer | null): Promise<void> {
  const { db } = needs
  const { address, column, signal } = asked
  const answer = known ?? (await answerCell(needs, asked))
  const summary = await summarise(needs, answer, column, signal)
  transaction(db, () => {
    const present = getColumns(db, address.id).find(({ id }) => id === column.id)
    if (whatItAsks(present) === whatItAsks(column)) saveAnswer(db, address, answer, summary)
  })
}

export function moveToLatestVersions({ db, config }: AskNeeds, id: number): void {
  transaction(db, () => followNewVersions(db, id))
  deleteUncitedCopies(db, config.home)
}

/**
 * Each cell is saved as it finishes, so a stop or a restart loses only those under way. On a server that writes several
 * answers at once, cells run side by side. Finished rows are still reported in order.
 */
export async function fillTable(
  needs: AskNeeds,
  id: number,
  withRows: boolean,
  { signal, emit }: Caller,
): Promise<void> {
  const { db } = needs
  moveToLatestVersions(needs, id)
  const { mode } = requireTable(db, id)
  const { rows, columns, cellCount } = gridOf(db, id)
  const left = new Map(rows.map((row) => [row, row.cells.filter(isToBeFilled).length]))
  const empty = rows.flatMap((row) =>
    columns.filter((_, i) => row.cells[i] && isToBeFilled(row.cells[i])).map((column) => ({ row, column })),
  )
  const { model } = mode === 'quote' || empty.length === 0 ? { model: null } : await needs.writers.chosen()
  let done = cellCount - empty.length
  let reported = 0
  function reportFinished(): void {
    for (let row = rows[reported]; withRows && row && left.get(row) === 0; row = rows[++reported])
      emit({ type: 'row', row: wholeRowOf(db, id, row) })
  }
  reportFinished()
  await sideBySide(Math.min(model?.lanes ?? 1, MOST_LANES), empty, async ({ row, column }) => {
    // Without a model nothing here waits, and a stop would never be heard.
    await new Promise(setImmediate)
    signal.throwIfAborted()
    const label = notice('step.cell', { doc: row.doc, done, total: cellCount })
    emit({ type: 'progress', label, done, total: cellCount })
    const address = { id, doc: row.docId, column: column.id }
    const [cell] = getCells(db, { ...address, withAnswers: false })
    const known = cell && !cell.isOutdated && lacksValue(cell, column) ? cell.answer : null
    if (cell) await fillCell(needs, { address, column, mode, signal }, known)
    done++
    left.set(row, (left.get(row) ?? 1) - 1)
    emit({ type: 'cell', row: gridRowOf(db, id, row) })
    reportFinished()
  })
}
