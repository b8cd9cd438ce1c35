import type { Answer } from '../../contract/answer'
import { type Notice, notice } from '../../contract/notice'
import { sheetAt } from '../calculate/sheet'
import { type EvidenceLine, keyOf } from '../evidence/lines'
import { toRanges } from '../evidence/spans'
import { type Body, joinBodies, plainly, quotation } from './body'
import { isRefusal } from './draft'
import { coverageOf, type Plan } from './plan'
import { inWords, notFound, reply, writtenBy } from './reply'
import { noting } from './trail'
import type { CheckedDraft } from './write-answer'

/** Of the search's confidence. Below `sure`, a quotation is said to be only the nearest text. */
export const CONFIDENCE = { sure: 0.7, overrulesModel: 1.8, hopeless: -2 }

const HOW_QUOTED: Partial<Record<Plan['task'], Notice>> = {
  summary: notice('answer.keySentences'),
  list: notice('answer.matchingLines'),
}

/** Each document's lines under its name. */
function byDocument(lines: readonly EvidenceLine[], kind?: 'item'): Body {
  const groups = [...Map.groupBy(lines, ({ docId }) => docId).values()]
  return joinBodies(groups.flatMap((own) => [plainly(own[0]?.name ?? '', 'heading'), quotation(own, kind)]))
}

function caveatsOfQuoting({ asking, best, confidence, reading, task, model }: Plan): Notice[] {
  if (reading === 'whole' && task !== 'lookup') return [HOW_QUOTED[task] ?? []].flat()
  const row = best.findLast(({ cells }) => cells)
  const sheet = row && !model?.capable && sheetAt(asking.needs.db, row)
  return [
    ...(confidence < CONFIDENCE.sure ? [notice('answer.mayNotAnswer')] : []),
    ...(sheet ? [notice('answer.someRows', { count: sheet.rowCount })] : []),
  ]
}

/** The reply when no model has written one. */
export function concludeByQuoting(plan: Plan, fields: Partial<Answer> = {}): Answer {
  const { asking, best, task, reading, confidence, unanswered = [] } = plan
  if (best.length === 0 || confidence < 0) return notFound(plan, fields)
  const kind = reading === 'whole' && HOW_QUOTED[task] ? 'item' : undefined
  const isSeveral = new Set(best.map(({ docId }) => docId)).size > 1 && (task !== 'lookup' || best.length > 3)
  const gaps = unanswered.map((part) => plainly(inWords(asking, notice('reply.partNotFound', { part }))))
  const body = joinBodies([isSeveral ? byDocument(best, kind) : quotation(best, kind), ...gaps])
  const trail = { ...plan.trail, notices: [...caveatsOfQuoting(plan), ...plan.trail.notices] }
  return reply({ asking, trail }, body, { ...fields, coverage: coverageOf(plan) })
}

/** The reply when the model has found no answer. Where search is sure of one, the user is shown it all the same. */
export function concludeMissing(plan: Plan): Answer {
  const { model, confidence } = plan
  if (confidence < (model?.capable ? CONFIDENCE.overrulesModel : 0)) return notFound(plan, writtenBy(plan))
  const notices = plan.asking.signal.aborted ? [] : [notice('answer.modelFoundNothing', { model: model?.name ?? '' })]
  return concludeByQuoting(noting(plan, { notices }), { model: model?.name })
}

/** Where a small model strays from one line's words, it has usually got the fact wrong. */
const isStrict = ({ model, task }: Plan) => !model?.capable && task === 'lookup'

const holds = ({ plan, body }: CheckedDraft) =>
  body.judged.some(
    ({ support, reason, lines }) =>
      lines.length > 0 &&
      support !== 'unsupported' &&
      // Those lines speak against the sentence.
      reason !== 'maybe_present' &&
      !(isStrict(plan) && support === 'partial'),
  )

/** It says nothing, or only that the sources do not say. What a source itself says is no refusal, however it sounds. */
export const declines = ({ judged }: Body) =>
  judged.every(
    ({ text, support, lines, reason }) =>
      reason === 'no_claim' ||
      (isRefusal(text) && !(lines.length > 0 && (support === 'supported' || reason === 'words_match'))),
  )

/** A small model often spoils a right answer with a detail of its own, and may not when it is asked to be brief. */
export const isWorthRewriting = (checked: CheckedDraft) =>
  isStrict(checked.plan) &&
  checked.plan.reading === 'passages' &&
  checked.plan.confidence >= 0 &&
  !holds(checked) &&
  !declines(checked.body)

/** The source's own lines that the reader should have beside the draft. */
function linesToAdd(checked: CheckedDraft): EvidenceLine[] {
  const { best, task, confidence, reading, isRules } = checked.plan
  const cited = checked.body.judged.flatMap(({ lines }) => lines)
  if (task === 'comparison') return best.filter(({ docId }) => !cited.some((line) => line.docId === docId))
  // A model may answer one part of a question and forget the other.
  const forgotten = checked.plan.bestOfParts?.filter(
    (own) => !own.some((line) => cited.some((other) => keyOf(other) === keyOf(line))),
  )
  if (forgotten?.length) return forgotten.flat()
  const isCited = best.every((line) => cited.some((other) => keyOf(other) === keyOf(line)))
  if (isCited || confidence < 0 || (reading === 'whole' && task !== 'lookup')) return []
  const [first] = toRanges(best)
  const clause = best.filter(({ docId, n }) => docId === first?.docId && n >= first.first && n <= first.last)
  if (!holds(checked)) return best.some(({ cells }) => cells) ? [...best] : clause
  // A contract may deal with one thing in two places, and a model stops at the first.
  const isPassedOver = !clause.some((line) => cited.some((other) => keyOf(other) === keyOf(line)))
  return task === 'lookup' && isRules && isPassedOver && confidence >= CONFIDENCE.sure ? clause : []
}

/** The reply from a checked draft. It is shown with its marks, whatever they are. */
export function conclude(checked: CheckedDraft): Answer {
  const { plan, body } = checked
  if (declines(body)) return concludeMissing(plan)
  // A small model never says that it has found nothing.
  if (isStrict(plan) && plan.confidence < (holds(checked) ? CONFIDENCE.hopeless : 0))
    return notFound(plan, writtenBy(plan))
  const added = linesToAdd(checked)
  const isComparison = plan.task === 'comparison'
  const notices = added.length > 0 ? [notice(isComparison ? 'answer.restQuoted' : 'answer.sourceQuoted')] : []
  const whole = joinBodies([body, isComparison ? byDocument(added) : quotation(added)])
  return reply(noting(plan, { notices }), whole, { ...writtenBy(plan), coverage: coverageOf(plan) })
}
