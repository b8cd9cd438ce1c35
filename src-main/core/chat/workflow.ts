import { createWorkflow, type WorkflowEvent, type WorkflowEventData, workflowEvent } from '@llamaindex/workflow'
import type { Answer } from '../../contract/answer'
import { notice } from '../../contract/notice'
import { count } from '../../contract/wording'
import { importAttachments } from '../ingest/attachments'
import { listDocuments } from '../store/catalogue'
import { successorOf } from '../store/successions'
import { rewriteAnswer, type Written, writeAnswer } from './answer'
import type { Asking } from './asking'
import { type Body, plainly } from './body'
import { DraftCheck } from './check-draft'
import { conclude, concludeByQuoting, isWorthRewriting, isWorthWriting } from './conclude'
import { converse } from './converse'
import { gather } from './gather'
import { type Intent, intentOf } from './intent'
import type { Plan } from './plan'
import { reply, setPhrase } from './reply'

const event = <T>(debugLabel: string) => workflowEvent<T>({ debugLabel })

const messageReceived = event<null>('message')
const filesAttached = event<null>('attachments')
const questionRouted = event<Intent>('question')
const evidenceGathered = event<Plan>('evidence')
const answerWritten = event<Written>('draft')
const answerChecked = event<{ plan: Plan; body: Body }>('checked')
const replied = event<Answer>('reply')
const failed = event<{ error: unknown }>('failure')

type Next = WorkflowEventData<unknown>

async function route(asking: Asking): Promise<Next> {
  const intent = intentOf(asking.question)
  if (intent === 'conversation') return replied.with(await converse(asking))
  if (listDocuments(asking.needs.db, asking.docIds).length > 0) return questionRouted.with(intent)
  const phrase = asking.docIds?.length ? 'documentsGone' : 'noDocuments'
  return replied.with(reply(asking, plainly(setPhrase(phrase, asking.question)), { status: 'no_documents' }))
}

async function loadAttachments(asking: Asking): Promise<string[]> {
  asking.emit({ type: 'step', step: 'attach', label: notice('step.reading', { count: asking.attachments.length }) })
  const { docIds, problems } = await importAttachments(asking.needs, asking.attachments, asking)
  // An attached file may be the next version of a document in the scope.
  const earlier = asking.docIds?.filter((id) => !docIds.includes(successorOf(asking.needs.db, id) ?? id)) ?? []
  asking.docIds = [...new Set([...earlier, ...docIds])]
  asking.onScope(asking.docIds)
  asking.leftOut.push(...problems)
  return docIds
}

function chatWorkflow(asking: Asking) {
  const workflow = createWorkflow()
  // A handler that rejects would hang the stream, so every failure becomes an event.
  const on = <T>(trigger: WorkflowEvent<T>, step: (data: T) => Promise<Next>) =>
    workflow.handle([trigger], (_context, { data }) => step(data).catch((error) => failed.with({ error })))

  on(messageReceived, async () => (asking.attachments.length > 0 ? filesAttached.with(null) : route(asking)))
  on(filesAttached, async () => {
    const { length } = await loadAttachments(asking)
    if (asking.question) return route(asking)
    // Another agent may send its files first, and its question later.
    asking.notices.push(...asking.leftOut)
    return replied.with(reply(asking, plainly(`${count(length, 'file')} read. Ask a question.`)))
  })
  on(questionRouted, async (intent) => evidenceGathered.with(await gather(asking, intent)))
  on(evidenceGathered, async (plan) => {
    if (!plan.model || !isWorthWriting(plan)) return replied.with(concludeByQuoting(asking, plan))
    return answerWritten.with(await writeAnswer(asking, plan, plan.model))
  })
  on(answerWritten, async ({ plan, written, check = new DraftCheck(asking, plan) }) =>
    answerChecked.with({ plan, body: await check.finish(written) }),
  )
  on(answerChecked, async ({ plan, body }) => {
    const model = !asking.signal.aborted && isWorthRewriting(plan, body) && plan.model
    const final = model ? await new DraftCheck(asking, plan).finish(await rewriteAnswer(asking, plan, model)) : body
    return replied.with(conclude(asking, plan, final))
  })
  return workflow
}

/** Takes one message through: route, load attachments, gather evidence, answer, check, reply. */
export async function runTurn(asking: Asking): Promise<Answer> {
  const { stream, sendEvent } = chatWorkflow(asking).createContext()
  sendEvent(messageReceived.with(null))
  for await (const next of stream) {
    if (replied.include(next)) return next.data
    if (failed.include(next)) throw next.data.error
  }
  throw new Error('The workflow ended without a reply.')
}
