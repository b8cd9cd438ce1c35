import { notice } from '../../../contract/notice'
import { contradicts } from '../../check/negation'
import { BORNE_OUT, type Evidence, type ValueRead } from './read-value'
import { affirmationOf, asksIfThereIs } from './statement'

const MOST_CLAUSES = 4
/** The model takes many a sentence on another matter for a contradiction, so "no" needs more. */
const DENIED = 0.9
const QUALIFIED =
  /\b(?:unless|except|provided that|subject to|only (?:if|with)|without (?:\S+ ){0,6}(?:consent|approval))\b|除非|除.{1,20}外|未经|但/i
const OPENS_WITH = { yes: /^\W*(?:yes\b|是的|可以)/i, no: /^\W*(?:no[,.]|不是|不可以|否)/i }

type Reply = 'yes' | 'no'

async function replyOfClauses({
  column,
  clauses,
  judge,
}: Evidence): Promise<{ reply: Reply; premise: string; isSure: boolean } | null> {
  const statement = affirmationOf(column.question)
  const premises = clauses.slice(0, MOST_CLAUSES).map(({ premise }) => premise)
  const [first = ''] = premises
  const judged = (await judge(statement, premises)) ?? []
  const affirming = premises.find((_, i) => (judged[i]?.entailment ?? 0) >= BORNE_OUT)
  const denying = premises.find((one, i) => (judged[i]?.contradiction ?? 0) >= DENIED && contradicts(statement, [one]))
  const isDeniedFirst = denying !== undefined && (!affirming || premises.indexOf(denying) < premises.indexOf(affirming))
  if (isDeniedFirst) return { reply: 'no', premise: denying, isSure: !affirming }
  if (affirming) return { reply: 'yes', premise: affirming, isSure: !denying }
  if (contradicts(statement, [first])) return { reply: 'no', premise: first, isSure: false }
  return asksIfThereIs(column.question) ? { reply: 'yes', premise: first, isSure: false } : null
}

/** "No" is what a clause says. That none was found is another state of the cell. */
export async function readYesOrNo(evidence: Evidence): Promise<ValueRead> {
  const read = await replyOfClauses(evidence)
  const stated = (['yes', 'no'] as const).find((reply) => OPENS_WITH[reply].test(evidence.said))
  const text = stated ?? read?.reply
  if (!text) return { value: null, note: notice('cell.undecided') }
  if (!read?.isSure) return { value: { text }, note: notice('cell.unsure') }
  if (read.reply !== text) return { value: { text }, note: notice('cell.notBorneOut') }
  const isQualified = QUALIFIED.test(read.premise) && !asksIfThereIs(evidence.column.question)
  return { value: { text }, note: isQualified ? notice('cell.qualified') : undefined }
}
