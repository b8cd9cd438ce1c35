import type { Answer } from '../../contract/answer'
import type { Span } from '../../contract/document'
import type { CellSummary, Column } from '../../contract/table'
import type { SearchNeeds } from '../search/needs'
import { joinText } from '../text/language/scripts'
import { openingOf, outlineOf, writtenIn } from './outline'
import { clausesOf } from './values/clauses'
import { readValue, type ValueRead } from './values/read-value'
import { judgeWith } from './values/support'
import { readYesOrNo } from './values/yes-or-no'

// From an answer, or from lines that a person chose, to a cell's value.

/** Without `said`, the lines are a person's choice. */
export function valueIn(
  needs: SearchNeeds,
  column: Column,
  sources: readonly Span[],
  signal: AbortSignal,
  said?: string,
): Promise<ValueRead> {
  const { db } = needs
  const evidence = {
    db,
    column,
    said: said ?? '',
    isChosen: said === undefined,
    clauses: clausesOf(db, sources),
    judge: judgeWith(needs, signal),
  }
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
  const { value, note, clause } = await valueIn(needs, column, answer.citations, signal, said)
  const own = clause && { clause: openingOf([{ quote: clause.premise }]), line: clause.line.n }
  return { ...outline, ...own, value, note: note ?? outline.note }
}
