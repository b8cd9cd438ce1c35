import type { Answer } from '../../contract/answer'
import { notice } from '../../contract/notice'
import { unreadParts } from '../evidence/unread'
import type { ChatModel } from '../models/ports'
import type { DocumentRecord } from '../store/documents'
import { type Body, joinBodies, plainly, quotation } from './body'
import { evidenceBudget, roomForText } from './budget'
import { CONFIDENCE, declines } from './conclude'
import { gatherEvidence } from './look-up'
import { coverageOf, type Plan, showEvidence } from './plan'
import { inWords, isReadInFull, notFound, reply, writtenBy } from './reply'
import { joinTrails, noting } from './trail'
import type { Request } from './understand'
import { checkDraft, writeAnswer } from './write-answer'

/** Up to this many documents are compared in one prompt. A model mixes up more. */
const MOST_IN_ONE_PROMPT = 6
const LEAST_TOKENS_PER_DOCUMENT = 200
/** After this long, the remaining documents are quoted rather than put to the model. */
const WRITING_MS = 240_000
/** A table is the better tool for more. */
export const MOST_VISITED = 200
/** Asked to compare, the user takes it that each document says something. */
const LEAST_CONFIDENCE = { comparison: -1, each: 0 }

/** What was found in one document. The body is null if that is nothing. */
export type Visit = { document: DocumentRecord; plan: Plan; body: Body | null; isWritten: boolean }

export const isOnePrompt = ({ task, documents, model }: Request) =>
  task === 'comparison' && model !== null && documents.length <= MOST_IN_ONE_PROMPT

function shareOf({ documents }: Request, model: ChatModel): number {
  const share = Math.max(LEAST_TOKENS_PER_DOCUMENT, evidenceBudget(model).tokens / documents.length)
  return Math.min(roomForText(model) / documents.length, share)
}

/** Looks the topic up in one document by itself, so that none is crowded out by the others. */
export async function visit(request: Request, done: number): Promise<Visit> {
  const { asking, documents, model, topic, task, startedAt } = request
  const document = documents[done] as DocumentRecord
  const total = Math.min(documents.length, MOST_VISITED)
  asking.emit({
    type: 'progress',
    label: notice('step.document', { doc: document.name, n: done + 1, total }),
    done,
    total,
  })
  const own = { ...request, trail: joinTrails() }
  const plan = await gatherEvidence(
    own,
    [document],
    model && isOnePrompt(request) ? shareOf(request, model) : undefined,
  )
  const isFound = plan.confidence >= LEAST_CONFIDENCE[task === 'each' ? 'each' : 'comparison']
  const quoted = { document, plan, body: isFound ? quotation(plan.best) : null, isWritten: false }
  if (!model?.capable || isOnePrompt(request) || Date.now() - startedAt > WRITING_MS || plan.promptLines.length === 0)
    return quoted

  const question = inWords(asking, notice('reply.askedOfEach', { topic }))
  const asked = { ...plan, asking: { ...asking, question, docIds: [document.id], emit() {} } }
  const { move, check, plan: written } = await writeAnswer(asked, model, 'answer', false)
  if (asking.signal.aborted) return quoted
  const checked = move.kind === 'answer' ? await checkDraft(written, move.draft, check) : null
  const overruled = plan.confidence >= CONFIDENCE.overrulesModel ? quoted.body : null
  return {
    document,
    plan: checked?.plan ?? written,
    body: checked && !declines(checked.body) ? checked.body : overruled,
    isWritten: true,
  }
}

/** One plan for all the visits, which accounts for every document that they did not reach. */
export function joinVisits(request: Request, visits: readonly Visit[]): Plan {
  const found = visits.filter(({ body }) => body)
  const unvisited = request.documents.length - visits.length
  const isLate = request.model?.capable && !isOnePrompt(request) && visits.some(({ isWritten }) => !isWritten)
  const plan: Plan = {
    ...request,
    best: (found.length > 0 ? found : visits.slice(0, 3)).flatMap((each) => each.plan.best),
    promptLines: visits.flatMap((each) => each.plan.promptLines),
    confidence: found.length > 0 ? CONFIDENCE.sure : -1,
    reading: 'passages',
    readInFull: visits.flatMap((each) => (each.isWritten || isOnePrompt(request) ? each.plan.readInFull : [])),
  }
  showEvidence(plan)
  return noting(plan, ...visits.map(({ plan: { trail } }) => ({ ...trail, ranking: trail.ranking.slice(0, 1) })), {
    notices: isLate ? [notice('answer.restQuoted')] : [],
    leftOut: [
      ...unreadParts(request.documents),
      ...(unvisited > 0 ? [notice('answer.documentsUnvisited', { count: unvisited })] : []),
      ...visits.flatMap(({ body, document }) =>
        !body && isOnePrompt(request) ? notice('answer.nothingIn', { doc: document.name }) : [],
      ),
    ],
  })
}

/** What each document says under its name, and the names of those that say nothing. */
export function accountForEach(plan: Plan, visits: readonly Visit[]): Answer {
  const { asking, topic, wantsAbsent } = plan
  const how = visits.some(({ isWritten }) => isWritten) ? writtenBy(plan) : {}
  const silent = Map.groupBy(
    visits.filter(({ body }) => !body),
    ({ document }) => isReadInFull(plan, document.id),
  )
  const absences = Array.from(silent, ([isWhole, own]) => {
    const values = { topic, docs: own.map(({ document }) => document.name).join(', ') }
    return plainly(inWords(asking, notice(isWhole ? 'reply.notThereIn' : 'reply.notFoundIn', values)))
  })
  const findings = visits.flatMap(({ document, body }) => (body ? [plainly(document.name, 'heading'), body] : []))
  if (findings.length === 0 && !wantsAbsent) return notFound(plan, how)
  const unsure = visits.filter(
    ({ body, plan: own, isWritten }) => body && !isWritten && own.confidence < CONFIDENCE.sure,
  )
  const notices =
    unsure.length > 0
      ? [notice('answer.mayNotAnswerIn', { docs: unsure.map(({ document }) => document.name).join(', ') })]
      : []
  const lead = absences.length > 0 ? absences : [plainly(inWords(asking, notice('reply.foundInAll', { topic })))]
  const body = joinBodies(wantsAbsent ? [...lead, ...findings] : [...findings, ...absences])
  return reply(noting(plan, { notices }), body, { ...how, coverage: coverageOf(plan) })
}
