import { createWorkflow, type WorkflowEvent, type WorkflowEventData, workflowEvent } from '@llamaindex/workflow'
import type { Answer } from '../../contract/answer'
import { notice } from '../../contract/notice'
import { count } from '../../contract/wording'
import type { ChatModel } from '../models/ports'
import { askSheet, sheetOf } from './ask-sheet'
import type { Asking } from './asking'
import { attach } from './attach'
import { plainly } from './body'
import { calculate } from './calculation'
import { chooseText } from './choose-text'
import { conclude, concludeByQuoting, concludeMissing, isWorthRewriting } from './conclude'
import { converse } from './converse'
import { accountForEach, isOnePrompt, joinVisits, MOST_VISITED, type Visit, visit } from './each-document'
import { lookUp, searchAgain } from './look-up'
import { coverageOf, type Plan } from './plan'
import type { WritingTask } from './prompts'
import { readWhole } from './read-whole'
import { inWords, reply, writtenBy } from './reply'
import { joinTrails, type Trail } from './trail'
import { hasTopic, type Request, understand } from './understand'
import { asksWhatChanged, whatChanged } from './what-changed'
import { type CheckedDraft, checkDraft, taskFor, type Written, writeAnswer } from './write-answer'

// message -> understand -> one strategy -> check -> reply. All that a step knows is in the event that starts it.

/** A model may search again this often, and not once the answer has taken this long. */
const SEARCHING = { mostTimes: 2, mostMs: 40_000 }

type Writing = { plan: Plan; model: ChatModel; task: WritingTask }

const event = <T>(debugLabel: string) => workflowEvent<T>({ debugLabel })

const filesAttached = event<Asking>('attachments')
const messageReady = event<{ asking: Asking; trail: Trail }>('message')
const lookUpWanted = event<Request>('look up')
const readingWanted = event<Request>('read')
const visitWanted = event<{ request: Request; visits: readonly Visit[] }>('each document')
const evidenceFound = event<Plan>('evidence')
const writingWanted = event<Writing>('write')
const modelMoved = event<Writing & Written>('move')
const draftChecked = event<Writing & CheckedDraft>('checked')
const replied = event<Answer>('reply')
const failed = event<{ error: unknown }>('failure')

type Next = WorkflowEventData<unknown>

/** The one place where a strategy is chosen. */
async function strategyFor(request: Request): Promise<Next> {
  const { asking, task, searched } = request
  if (task === 'conversation') return replied.with(await converse(request))
  if (searched.length === 0) {
    const phrase = notice(asking.docIds?.length ? 'reply.documentsGone' : 'reply.noDocuments')
    return replied.with(reply(request, plainly(inWords(asking, phrase)), { status: 'no_documents' }))
  }
  asking.emit({ type: 'step', step: 'search', label: notice('step.searching', { count: searched.length }) })
  const changes = asksWhatChanged(request) && whatChanged(request)
  if (changes) return replied.with(changes)
  const isOverDocuments = task === 'each' || task === 'comparison'
  if (asking.mode === 'whole') return readingWanted.with(request)
  if (isOverDocuments && hasTopic(request)) return visitWanted.with({ request, visits: [] })
  if (task !== 'lookup' && asking.mode !== 'passages')
    return readingWanted.with(task === 'each' ? { ...request, task: 'summary' } : request)
  return lookUpWanted.with({ ...request, task: 'lookup', topic: task === 'lookup' ? request.topic : asking.question })
}

const answered = ({ plan, body }: CheckedDraft) =>
  replied.with(reply(plan, body, { ...writtenBy(plan), coverage: coverageOf(plan) }))

async function afterEvidence(plan: Plan): Promise<Next> {
  const { model, promptLines } = plan
  if (!model) return replied.with(concludeByQuoting(plan))
  const sheet = sheetOf(plan, model)
  const asked = sheet ? await askSheet(plan, model, sheet) : { plan, body: null }
  if (asked.body) return answered({ plan: asked.plan, body: asked.body })
  if (promptLines.length === 0) return replied.with(concludeByQuoting(asked.plan))
  return writingWanted.with({ plan: asked.plan, model, task: taskFor(plan, model) })
}

async function afterMove({ plan, model, task, move, check }: Writing & Written): Promise<Next> {
  const { asking, searches = [], readInFull, reading, startedAt } = plan
  if (move.kind === 'answer') return draftChecked.with({ model, task, ...(await checkDraft(plan, move.draft, check)) })
  if ((move.kind === 'formula' || move.kind === 'calculation') && task === 'figures') {
    asking.emit({ type: 'step', step: 'check', label: notice('step.calculating') })
    const body = calculate(plan, move)
    return body ? answered({ plan, body }) : writingWanted.with({ plan, model, task: 'answer' })
  }
  const hasTime =
    searches.length < SEARCHING.mostTimes && Date.now() - startedAt < SEARCHING.mostMs && !asking.signal.aborted
  const words =
    move.kind === 'missing' && hasTime && reading === 'passages' && readInFull.length === 0 ? move.words.trim() : ''
  const further = words && !searches.includes(words) ? await searchAgain(plan, words) : null
  return further ? writingWanted.with({ plan: further, model, task }) : replied.with(concludeMissing(plan))
}

function chatWorkflow() {
  const workflow = createWorkflow()
  // A handler that rejects would hang the stream, so every failure becomes an event.
  const on = <T>(trigger: WorkflowEvent<T>, step: (data: T) => Promise<Next>) =>
    workflow.handle([trigger], (_context, { data }) => step(data).catch((error) => failed.with({ error })))

  on(filesAttached, async (sent) => {
    const { asking, trail, count: files } = await attach(sent)
    if (asking.question) return messageReady.with({ asking, trail })
    // Another agent may send its files first, and its question later.
    const said = { asking, trail: joinTrails({ notices: trail.leftOut }) }
    return replied.with(reply(said, plainly(`${count(files, 'file')} read. Ask a question.`)))
  })
  on(messageReady, async ({ asking, trail }) => strategyFor(await understand(asking, trail)))
  on(lookUpWanted, async (request) => evidenceFound.with(await lookUp(request)))
  on(readingWanted, async (request) => evidenceFound.with(await chooseText(request)))
  on(visitWanted, async ({ request, visits }) => {
    const isDone =
      visits.length === Math.min(request.documents.length, MOST_VISITED) ||
      (visits.length > 0 && request.asking.signal.aborted)
    if (!isDone) return visitWanted.with({ request, visits: [...visits, await visit(request, visits.length)] })
    const plan = joinVisits(request, visits)
    return isOnePrompt(request) ? evidenceFound.with(plan) : replied.with(accountForEach(plan, visits))
  })
  on(evidenceFound, afterEvidence)
  on(writingWanted, async ({ plan, model, task }) => {
    const label = task === 'again' ? notice('step.rewriting') : notice('step.writing', { model: model.name })
    plan.asking.emit({ type: 'step', step: 'answer', label })
    // A second draft is not shown as it is written, so that it does not run on from the first.
    const written = await (plan.reading === 'whole'
      ? readWhole(plan, model)
      : writeAnswer(plan, model, task, task !== 'again'))
    return modelMoved.with({ model, task, ...written })
  })
  on(modelMoved, afterMove)
  on(draftChecked, async (checked) => {
    const isWorthAnother = checked.task !== 'again' && !checked.plan.asking.signal.aborted && isWorthRewriting(checked)
    return isWorthAnother ? writingWanted.with({ ...checked, task: 'again' }) : replied.with(conclude(checked))
  })
  return workflow
}

export async function runTurn(asking: Asking): Promise<Answer> {
  const { stream, sendEvent } = chatWorkflow().createContext()
  sendEvent(
    asking.attachments.length > 0 ? filesAttached.with(asking) : messageReady.with({ asking, trail: joinTrails() }),
  )
  for await (const next of stream) {
    if (replied.include(next)) return next.data
    if (failed.include(next)) throw next.data.error
  }
  throw new Error('The workflow ended without a reply.')
}
