import type { Answer } from '../../contract/answer'
import type { Source } from '../search/sources'
import { type Body, joinBodies, plainly, quotation } from './body'
import { isRefusal } from './draft'
import { coverageOf, type Plan } from './plan'
import { notFound, reply } from './reply'
import type { Turn } from './turn'

/** The evidence's confidence below which a question is declined. A model can read what search only suspects. */
const DECLINE_BELOW = { quoting: 0, small: -2, capable: -4.5 }

const HOW_QUOTED: Partial<Record<Plan['intent'], string>> = {
  summary: 'These are the sentences that best stand for the text, not a written summary.',
  list: 'These are the lines that use the words of your question. Items worded otherwise may be missing.',
}

export const isWorthWriting = ({ model, confidence, reading, given }: Plan) =>
  model !== null &&
  given.length > 0 &&
  (reading === 'whole' || confidence >= DECLINE_BELOW[model.capable ? 'capable' : 'small'])

/** Each document's lines under its name. */
function byDocument({ searched }: Plan, lines: readonly Source[], kind?: 'item'): Body {
  const groups = [...Map.groupBy(lines, ({ docId }) => docId)]
  return joinBodies(
    groups.flatMap(([docId, own]) => [
      plainly(searched.find(({ id }) => id === docId)?.name ?? '', 'heading'),
      quotation(own, kind),
    ]),
  )
}

/** The reply when no model has written one. */
export function concludeByQuoting(turn: Turn, plan: Plan, fields: Partial<Answer> = {}): Answer {
  const { best, intent, reading, unquoted } = plan
  if (unquoted) turn.leftOut.push(`${unquoted} more matching lines are not shown.`)
  const coverage = coverageOf(turn, plan)
  if (best.length === 0 || plan.confidence < DECLINE_BELOW.quoting) return notFound(turn, best, coverage, fields)
  const how = reading === 'whole' ? HOW_QUOTED[intent] : undefined
  if (how) turn.notices.unshift(how)
  const kind = how ? 'item' : undefined
  const isSeveral = intent !== 'lookup' && new Set(best.map(({ docId }) => docId)).size > 1
  return reply(turn, isSeveral ? byDocument(plan, best, kind) : quotation(best, kind), { ...fields, coverage })
}

/** A comparison that passes over a document is completed with that document's own lines. */
function completed(turn: Turn, plan: Plan, body: Body): Body {
  const cited = new Set(body.judged.flatMap(({ lines }) => lines.map(({ docId }) => docId)))
  const passedOver = plan.intent === 'comparison' ? plan.best.filter(({ docId }) => !cited.has(docId)) : []
  if (passedOver.length === 0) return body
  turn.notices.push('The model did not cover every document, so lines from the rest are quoted after its answer.')
  return joinBodies([body, byDocument(plan, passedOver)])
}

/** Where a small model strays from one line's words, it has usually got the fact wrong. */
const isStrict = ({ model, intent }: Plan) => !model?.capable && intent === 'lookup'

const holds = (plan: Plan, { judged }: Body) =>
  judged.some(
    ({ support, lines }) => lines.length > 0 && support !== 'unsupported' && !(isStrict(plan) && support === 'partial'),
  )

const declines = ({ judged }: Body) => judged.some(({ text }) => isRefusal(text))

/** A small model often spoils a right answer with a detail of its own, and may not when it is asked to be brief. */
export const isWorthRewriting = (plan: Plan, body: Body) =>
  isStrict(plan) &&
  plan.reading === 'passages' &&
  plan.confidence >= DECLINE_BELOW.quoting &&
  !holds(plan, body) &&
  !declines(body)

/** The reply from a checked draft. If nothing in it holds, the source's own lines lead instead. */
export function conclude(turn: Turn, plan: Plan, body: Body): Answer {
  const model = plan.model?.name ?? null
  if (holds(plan, body))
    return reply(turn, completed(turn, plan, body), { mode: plan.reading, model, coverage: coverageOf(turn, plan) })
  const declined = declines(body)
  if (declined && plan.model?.capable)
    return notFound(turn, plan.best, coverageOf(turn, plan), { mode: plan.reading, model })
  if (!declined && !turn.signal.aborted)
    turn.notices.push(`The documents did not support what ${model} wrote, so it is not shown.`)
  return concludeByQuoting(turn, plan, { model })
}
