import { notice } from '../../../contract/notice'
import { contradicts } from '../../check/negation'
import type { Clause } from './clauses'
import type { Evidence, ValueRead } from './read-value'
import { affirmationOf, asksIfThereIs } from './statement'
import { isClear, LIKELIHOOD } from './support'

const MOST_CLAUSES = 4
/** The model takes many a sentence on another matter for a contradiction, so "no" needs more. */
const DENIED = 0.9
const QUALIFIED =
  /\b(?:unless|except|provided that|subject to|only (?:if|with)|without (?:\S+ ){0,6}(?:consent|approval))\b|除非|除.{1,20}外|未经|但/i
const OPENS_WITH = { yes: /^\W*(?:yes\b|是的|可以)/i, no: /^\W*(?:no[,.]|不是|不可以|否)/i }

type Read = { reply: 'yes' | 'no'; clause: Clause; isSure: boolean }

async function replyOfClauses({ column, clauses, judge }: Evidence): Promise<Read | null> {
  const statement = affirmationOf(column.question)
  const reads: Read[] = []
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const { premise } = clause
    const support = await judge(statement, premise)
    const { entailment, contradiction, sharesWords } = support
    const isAffirmed = entailment !== null && entailment >= LIKELIHOOD.likely
    if (isAffirmed) reads.push({ reply: 'yes', clause, isSure: isClear(support) })
    else if (sharesWords && contradicts(statement, [premise]))
      reads.push({ reply: 'no', clause, isSure: (contradiction ?? 0) >= DENIED })
    else if (sharesWords && asksIfThereIs(column.question)) reads.push({ reply: 'yes', clause, isSure: false })
  }
  const best = reads.find(({ isSure }) => isSure) ?? reads[0]
  return best ? { ...best, isSure: best.isSure && reads.every(({ reply }) => reply === best.reply) } : null
}

/** "No" is what a clause says. That none was found is another state of the cell. */
export async function readYesOrNo(evidence: Evidence): Promise<ValueRead> {
  const read = await replyOfClauses(evidence)
  const stated = (['yes', 'no'] as const).find((reply) => OPENS_WITH[reply].test(evidence.said))
  const text = stated ?? read?.reply
  if (!text) return { value: null, note: notice('cell.undecided') }
  if (!read?.isSure) return { value: { text }, clause: read?.clause, note: notice('cell.unsure') }
  if (read.reply !== text) return { value: { text }, clause: read?.clause, note: notice('cell.notBorneOut') }
  const isQualified = QUALIFIED.test(read.clause.premise) && !asksIfThereIs(evidence.column.question)
  return { value: { text }, clause: read?.clause, note: isQualified ? notice('cell.qualified') : undefined }
}
