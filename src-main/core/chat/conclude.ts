import type { Answer } from '../../contract/answer'
import { type Notice, notice } from '../../contract/notice'
import type { EvidenceLine } from '../evidence/lines'
import type { Asking } from './asking'
import { type Body, joinBodies, plainly, quotation } from './body'
import { isRefusal } from './draft'
import { coverageOf, type Plan } from './plan'
import { notFound, reply } from './reply'

/** The evidence's confidence below which a question is declined. A model can read what search only suspects. */
const DECLINE_BELOW = { quoting: 0, small: -2, capable: -4.5 }

const HOW_QUOTED: Partial<Record<Plan['intent'], Notice>> = {
  summary: notice('answer.keySentences'),
  list: notice('answer.matchingLines'),
}

export const isWorthWriting = ({ model, confidence, reading, given }: Plan) =>
  model !== null &&
  given.length > 0 &&
  (reading === 'whole' || confidence >= DECLINE_BELOW[model.capable ? 'capable' : 'small'])

/** Each document's lines under its name. */
function byDocument({ searched }: Plan, lines: readonly EvidenceLine[], kind?: 'item'): Body {
  const groups = [...Map.groupBy(lines, ({ docId }) => docId)]
  return joinBodies(
    groups.flatMap(([docId, own]) => [
      plainly(searched.find(({ id }) => id === docId)?.name ?? '', 'heading'),
      quotation(own, kind),
    ]),
  )
}

/** The reply when no model has written one. */
export function concludeByQuoting(asking: Asking, plan: Plan, fields: Partial<Answer> = {}): Answer {
  const { best, intent, reading, unquoted } = plan
  if (unquoted) asking.leftOut.push(notice('answer.moreLines', { count: unquoted }))
  const coverage = coverageOf(asking, plan)
  if (best.length === 0 || plan.confidence < DECLINE_BELOW.quoting) return notFound(asking, best, coverage, fields)
  const how = reading === 'whole' ? HOW_QUOTED[intent] : undefined
  if (how) asking.notices.unshift(how)
  const kind = how ? 'item' : undefined
  const isSeveral = intent !== 'lookup' && new Set(best.map(({ docId }) => docId)).size > 1
  return reply(asking, isSeveral ? byDocument(plan, best, kind) : quotation(best, kind), { ...fields, coverage })
}

/** A comparison that passes over a document is completed with that document's own lines. */
function completed(asking: Asking, plan: Plan, body: Body): Body {
  const cited = new Set(body.judged.flatMap(({ lines }) => lines.map(({ docId }) => docId)))
  const passedOver = plan.intent === 'comparison' ? plan.best.filter(({ docId }) => !cited.has(docId)) : []
  if (passedOver.length === 0) return body
  asking.notices.push(notice('answer.restQuoted'))
  return joinBodies([body, byDocument(plan, passedOver)])
}

/** Where a small model strays from one line's words, it has usually got the fact wrong. */
const isStrict = ({ model, intent }: Plan) => !model?.capable && intent === 'lookup'

const holds = (plan: Plan, { judged }: Body) =>
  judged.some(
    ({ support, reason, lines }) =>
      lines.length > 0 &&
      support !== 'unsupported' &&
      // Those lines speak against the sentence.
      reason !== 'maybe_present' &&
      !(isStrict(plan) && support === 'partial'),
  )

const declines = ({ judged }: Body) => judged.some(({ text, reason }) => isRefusal(text) && reason !== 'present')

/** A small model often spoils a right answer with a detail of its own, and may not when it is asked to be brief. */
export const isWorthRewriting = (plan: Plan, body: Body) =>
  isStrict(plan) &&
  plan.reading === 'passages' &&
  plan.confidence >= DECLINE_BELOW.quoting &&
  !holds(plan, body) &&
  !declines(body)

/** The reply from a checked draft. If nothing in it holds, the source's own lines lead instead. */
export function conclude(asking: Asking, plan: Plan, body: Body): Answer {
  const model = plan.model?.name ?? null
  if (holds(plan, body))
    return reply(asking, completed(asking, plan, body), {
      mode: plan.reading,
      model,
      coverage: coverageOf(asking, plan),
    })
  const declined = declines(body)
  if (declined && plan.model?.capable)
    return notFound(asking, plan.best, coverageOf(asking, plan), { mode: plan.reading, model })
  if (!declined && !asking.signal.aborted)
    asking.notices.push(notice('answer.withheld', { model: plan.model?.name ?? '' }))
  return concludeByQuoting(asking, plan, { model })
}
