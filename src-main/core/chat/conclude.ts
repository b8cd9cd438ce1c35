import type { Answer } from '../../contract/answer'
import { isRefusal } from './draft'
import type { Plan } from './plan'
import { type Body, notFound, quotation, reply } from './reply'
import type { Turn } from './turn'

/** The evidence's confidence below which a question is declined. A model can read what search only suspects. */
const DECLINE_BELOW = { quoting: 0, small: -3, capable: -9 }

export const isWorthWriting = ({ model, confidence }: Plan) =>
  model !== null && confidence >= DECLINE_BELOW[model.capable ? 'capable' : 'small']

/** The reply when no model has written one. */
export function concludeByQuoting(turn: Turn, plan: Plan, fields: Partial<Answer> = {}): Answer {
  if (plan.best.length === 0 || plan.confidence < DECLINE_BELOW.quoting)
    return notFound(turn, plan.best, plan.coverage, fields)
  return reply(turn, quotation(plan.best, plan.intent === 'list' ? 'item' : 'paragraph'), {
    ...fields,
    coverage: plan.coverage,
  })
}

/** The reply from a checked draft. If nothing in it holds, the source's own lines lead instead. */
export function conclude(turn: Turn, plan: Plan, body: Body): Answer {
  const model = plan.model?.name ?? null
  const holds = body.judged.some(({ support, lines }) => lines.length > 0 && support !== 'unsupported')
  if (holds) return reply(turn, body, { mode: plan.reading, model, coverage: plan.coverage })
  const declined = body.judged.some(({ text }) => isRefusal(text))
  if (declined && plan.model?.capable) return notFound(turn, plan.best, plan.coverage, { mode: plan.reading, model })
  if (!declined && !turn.signal.aborted)
    turn.notices.push(`The documents did not support what ${model} wrote, so it is not shown.`)
  return concludeByQuoting(turn, plan, { model })
}
