import type { Answer } from '../../contract/answer'
import type { Span } from '../../contract/document'
import type { CellSummary, Column } from '../../contract/table'
import type { SearchNeeds } from '../search/needs'
import { detectLanguage } from '../text/language/detect'
import { joinText } from '../text/language/scripts'
import { outlineOf, writtenIn } from './outline'
import { clausesOf } from './values/clauses'
import { type Judge, readValue, type ValueRead } from './values/read-value'
import { readYesOrNo } from './values/yes-or-no'

// From an answer, or from lines that a person chose, to a cell's value.

const judgeWith =
  ({ encoders }: SearchNeeds, signal: AbortSignal): Judge =>
  async (statement, premises) => {
    const isEnglish = detectLanguage([statement, ...premises].join(' ')) === 'english'
    const entailer = await encoders.entailer(isEnglish ? 'english' : 'many')
    return entailer && premises.length > 0 ? entailer.judge(statement, premises, signal) : null
  }

export function valueIn(
  needs: SearchNeeds,
  column: Column,
  sources: readonly Span[],
  signal: AbortSignal,
  said = '',
): Promise<ValueRead> {
  const { db } = needs
  const evidence = { db, column, said, clauses: clausesOf(db, sources), judge: judgeWith(needs, signal) }
  return column.type === 'yes_no' ? readYesOrNo(evidence) : readValue(evidence)
}

export async function summarise(
  needs: SearchNeeds,
  answer: Answer,
  column: Column,
  signal: AbortSignal,
): Promise<CellSummary> {
  const outline = outlineOf(answer, column)
  if (outline.state !== 'found' || column.type === 'text') return outline
  const said = joinText(writtenIn(answer).map(({ text }) => text))
  const { value, note } = await valueIn(needs, column, answer.citations, signal, said)
  return { ...outline, value, note: note ?? outline.note }
}
