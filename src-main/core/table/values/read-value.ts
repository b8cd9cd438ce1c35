import { notice } from '../../../contract/notice'
import type { CellSummary, CellValue, Column } from '../../../contract/table'
import type { Db } from '../../store/connection'
import { candidatesIn, isSameValue } from './candidates'
import { type Clause, candidatesAmong, type Placed } from './clauses'
import { statementOf } from './statement'
import { isClear, type Judge, LIKELIHOOD, type Support } from './support'

const MOST_CANDIDATES = 6
const MOST_NAMED = 4

/** `clause` is the one that the value was read from. */
export type ValueRead = Pick<CellSummary, 'value' | 'note'> & { clause?: Clause }
/** `said` is what a chat model wrote, if one did. `isChosen`: a person has said that these clauses answer. */
export type Evidence = {
  db: Db
  column: Column
  clauses: readonly Clause[]
  said: string
  isChosen: boolean
  judge: Judge
}

type Weighed = Placed & Support

const distinct = (values: readonly CellValue[]) =>
  values.filter((value, i) => values.findIndex((other) => isSameValue(other, value)) === i)

const isLikely = ({ entailment }: Support) => (entailment ?? 1) >= LIKELIHOOD.likely

/** The likeliest first. The best line is not passed over for a runner-up that the model likes a little more. */
async function weighed({ db, column, clauses, judge }: Evidence): Promise<Weighed[]> {
  const all: Weighed[] = []
  for (const candidate of candidatesAmong(db, clauses, column).slice(0, MOST_CANDIDATES))
    all.push({
      ...candidate,
      ...(candidate.support ?? (await judge(statementOf(column.question, candidate.written), candidate.premise))),
    })
  const grade = (one: Weighed) => Number(isClear(one)) + Number(isLikely(one))
  const rank = ({ line, support }: Weighed) => (support ? -1 : clauses.findIndex((clause) => clause.line === line))
  return all.sort((a, b) => grade(b) - grade(a) || rank(a) - rank(b) || (b.entailment ?? 0) - (a.entailment ?? 0))
}

function doubtAbout(best: Weighed, all: readonly Weighed[], { column, isChosen }: Evidence): ValueRead['note'] {
  // A sentence does not rival the one row that has the question's very label.
  const peers = best.support && isClear(best) ? all.filter(({ support }) => support) : all
  const isRival = (other: Weighed) =>
    isChosen || isClear(other) || (isLikely(other) && (other.line === best.line || !isClear(best)))
  const values = distinct([best, ...peers.filter(isRival)].map(({ value }) => value)).map(({ text }) => text)
  if (best.isAmbiguous) return notice('cell.dayOrMonth', { date: best.written })
  if (values.length > 1) return notice('cell.several', { values: values.slice(0, MOST_NAMED).join('; ') })
  // "Three years from 1 May" holds a date, which is not the one on which it ends.
  if (column.type === 'date' && candidatesIn(best.line.text, { type: 'duration', options: [] }).length > 0)
    return notice('cell.countedFrom')
  return isChosen || isClear(best) ? undefined : notice('cell.unsure')
}

/** A date, an amount, a duration or a choice. It is always one that the clauses give, unless it is flagged as not. */
export async function readValue(evidence: Evidence): Promise<ValueRead> {
  const { column, said, isChosen } = evidence
  const all = await weighed(evidence)
  const stated = distinct(candidatesIn(said, column).map(({ value }) => value))
  const agreed = all.filter(({ value }) => stated.some((other) => isSameValue(other, value)))
  if (stated[0] && agreed.length === 0) return { value: stated[0], note: notice('cell.notBorneOut') }
  if (all.length === 0) return { value: null, note: notice('cell.noValue', { type: column.type }) }
  const isPossible = ({ entailment, sharesWords }: Weighed) =>
    isChosen || sharesWords || (entailment ?? 1) >= LIKELIHOOD.possible
  const remaining = agreed.length > 0 ? agreed : all.filter(isPossible)
  const [best] = remaining
  return best
    ? { value: best.value, clause: best, note: doubtAbout(best, remaining, evidence) }
    : { value: null, note: notice('cell.otherMatter') }
}
