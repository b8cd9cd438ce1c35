import { notice } from '../../contract/notice'
import { type Sheet, sheetAt } from '../calculate/sheet'
import { runQuery } from '../calculate/sheet-query'
import { loadLines } from '../evidence/lines'
import type { ChatModel } from '../models/ports'
import { termSetOf } from '../text/language/match'
import type { Body } from './body'
import type { Plan } from './plan'
import { sheetPrompt } from './prompts'
import { leftOutOf, sheetAnswer } from './sheet-answer'
import { noting } from './trail'
import { write } from './write'

const LEADING_RELEVANCE = 1 / 3
const LINES_TO_TABLE = 15
const RELATED = { values: 3, chars: 60 }

/** The table of records that the leading lines are in. If search found nothing, that of the one spreadsheet in scope. */
export function sheetOf(
  { asking, promptLines, best, task, reading, documents, confidence }: Plan,
  model: ChatModel,
): Sheet | null {
  if (!model.capable || asking.mode === 'whole' || (task !== 'lookup' && task !== 'list')) return null
  const { db } = asking.needs
  const leading =
    reading === 'whole'
      ? best.slice(0, 1)
      : promptLines.filter(({ relevance }) => relevance >= LEADING_RELEVANCE).sort((a, b) => b.relevance - a.relevance)
  const [only, ...others] = documents.filter(({ format }) => format === 'spreadsheet')
  const opening =
    only && others.length === 0 && (confidence < 0 || documents.length === 1)
      ? loadLines(db, only.id, 1, LINES_TO_TABLE)
      : []
  const row = [...leading, ...opening].find(({ kind }) => kind === 'table')
  return row ? sheetAt(db, row) : null
}

/** Each column's values that the question may mean, so that the model spells them as the sheet does. */
function relatedValues({ promptLines, query }: Plan, { docId, columns }: Sheet): Map<string, string[]> {
  const asked = termSetOf(query.text).words
  const rows = promptLines.filter((line) => line.docId === docId && line.n > line.blockStart)
  const isAsked = (value: string) => value.length < RELATED.chars && !termSetOf(value).words.isDisjointFrom(asked)
  const valuesIn = (source: number) => [...new Set(rows.flatMap(({ cells }) => cells?.[source] ?? []))].filter(isAsked)
  return new Map(
    columns
      .filter(({ kind }) => kind === 'text')
      .map(({ name, source }) => [name, valuesIn(source).slice(0, RELATED.values)]),
  )
}

/** The model names a query, and code runs it over every row. The body is null if the sheet cannot answer. */
export async function askSheet(plan: Plan, model: ChatModel, sheet: Sheet): Promise<{ plan: Plan; body: Body | null }> {
  const { asking } = plan
  asking.emit({
    type: 'step',
    step: 'answer',
    label: notice('step.queryingSheet', { name: sheet.name, count: sheet.rowCount }),
  })
  const { move, trail } = await write(asking, model, sheetPrompt(plan, model, sheet, relatedValues(plan, sheet)))
  const result = move.kind === 'query' ? await runQuery(asking.needs.db, sheet, move.query, asking.signal) : null
  if (move.kind !== 'query' || !result) return { plan: noting(plan, { usage: trail.usage }), body: null }
  const queried = { question: asking.question, sheet, query: move.query, result }
  const read = {
    ...plan,
    promptLines: plan.promptLines.filter(({ docId }) => docId === sheet.docId),
    readInFull: [],
    rowsRead: { docId: sheet.docId, count: sheet.rowCount + sheet.blocks.length },
  }
  return { plan: noting(read, trail, { leftOut: leftOutOf(queried) }), body: sheetAnswer(asking, queried) }
}
