import { notice } from '../../../contract/notice'
import type { CellSummary, CellValue, Column } from '../../../contract/table'
import type { Entailment } from '../../models/ports'
import type { Db } from '../../store/connection'
import { type Candidate, candidatesIn, isSameValue } from './candidates'
import { type Clause, candidatesAmong } from './clauses'
import { statementOf } from './statement'

/** From this likelihood on, a clause is taken to say what the value makes of the question. */
export const BORNE_OUT = 0.5
const MOST_CANDIDATES = 6
const MOST_NAMED = 4

export type ValueRead = Pick<CellSummary, 'value' | 'note'>
/** How each premise bears on a statement. Null if no model reads their language. */
export type Judge = (statement: string, premises: readonly string[]) => Promise<Entailment[] | null>
/** `said` is what a chat model wrote, if one did. */
export type Evidence = { db: Db; column: Column; clauses: readonly Clause[]; said: string; judge: Judge }

type Weighed = Candidate & Clause & { likelihood: number | null }

const distinct = (values: readonly CellValue[]) =>
  values.filter((value, i) => values.findIndex((other) => isSameValue(other, value)) === i)

/** The likeliest first. Without a model they stay in the order of the search. */
async function weighed({ db, column, clauses, judge }: Evidence): Promise<Weighed[]> {
  const all: Weighed[] = []
  for (const candidate of candidatesAmong(db, clauses, column).slice(0, MOST_CANDIDATES)) {
    const [judged] = (await judge(statementOf(column.question, candidate.written), [candidate.premise])) ?? []
    all.push({ ...candidate, likelihood: judged?.entailment ?? null })
  }
  const isBorneOut = ({ likelihood }: Weighed) => Number((likelihood ?? 0) >= BORNE_OUT)
  // The best line is not passed over for a runner-up that the model likes a little more.
  const rank = ({ line }: Weighed) => clauses.findIndex((clause) => clause.line === line)
  return all.sort(
    (a, b) => isBorneOut(b) - isBorneOut(a) || rank(a) - rank(b) || (b.likelihood ?? 0) - (a.likelihood ?? 0),
  )
}

function doubtAbout(best: Weighed, all: readonly Weighed[], { column, clauses }: Evidence): ValueRead['note'] {
  const rivals = all.filter(({ likelihood }) => likelihood === null || likelihood >= BORNE_OUT)
  const values = distinct([best, ...rivals].map(({ value }) => value))
  if (best.isAmbiguous) return notice('cell.dayOrMonth', { date: best.written })
  if (values.length > 1)
    return notice('cell.several', {
      values: values
        .slice(0, MOST_NAMED)
        .map(({ text }) => text)
        .join('; '),
    })
  // "Three years from 1 May" holds a date, which is not the one on which it ends.
  if (column.type === 'date' && candidatesIn(best.line.text, { type: 'duration', options: [] }).length > 0)
    return notice('cell.countedFrom')
  const isUnsure = best.likelihood === null ? best.line !== clauses[0]?.line : best.likelihood < BORNE_OUT
  return isUnsure ? notice('cell.unsure') : undefined
}

/** A date, an amount, a duration or a choice. It is always one that the clauses give, unless it is flagged as not. */
export async function readValue(evidence: Evidence): Promise<ValueRead> {
  const { column, said } = evidence
  const all = await weighed(evidence)
  const stated = distinct(candidatesIn(said, column).map(({ value }) => value))
  const agreed = all.filter(({ value }) => stated.some((other) => isSameValue(other, value)))
  if (stated[0] && agreed.length === 0) return { value: stated[0], note: notice('cell.notBorneOut') }
  const remaining = agreed.length > 0 ? agreed : all
  const [best] = remaining
  if (!best) return { value: null, note: notice('cell.noValue', { type: column.type }) }
  return { value: best.value, note: doubtAbout(best, remaining, evidence) }
}
