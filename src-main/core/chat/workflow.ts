import { createWorkflow, type WorkflowEvent, type WorkflowEventData, workflowEvent } from '@llamaindex/workflow'
import type { Answer } from '../../contract/answer'
import { count } from '../../contract/wording'
import { importAttachments } from '../library/attachments'
import { listDocuments } from '../store/catalogue'
import { successorOf } from '../store/successions'
import { rewriteAnswer, writeAnswer } from './answer'
import { type Body, plainly } from './body'
import { checkDraft } from './check-draft'
import { conclude, concludeByQuoting, isWorthRewriting, isWorthWriting } from './conclude'
import { converse } from './converse'
import { gather } from './gather'
import { type Intent, intentOf } from './intent'
import type { Plan } from './plan'
import { reply, setPhrase } from './reply'
import type { Turn } from './turn'

const event = <T>(debugLabel: string) => workflowEvent<T>({ debugLabel })

const messageReceived = event<null>('message')
const filesAttached = event<null>('attachments')
const questionRouted = event<Intent>('question')
const evidenceGathered = event<Plan>('evidence')
const answerWritten = event<{ plan: Plan; written: string }>('draft')
const answerChecked = event<{ plan: Plan; body: Body }>('checked')
const replied = event<Answer>('reply')
const failed = event<{ error: unknown }>('failure')

type Next = WorkflowEventData<unknown>

async function route(turn: Turn): Promise<Next> {
  const intent = intentOf(turn.question)
  if (intent === 'conversation') return replied.with(await converse(turn))
  if (listDocuments(turn.services.db, turn.docIds).length > 0) return questionRouted.with(intent)
  const phrase = turn.docIds?.length ? 'documentsGone' : 'noDocuments'
  return replied.with(reply(turn, plainly(setPhrase(phrase, turn.question)), { status: 'no_documents' }))
}

async function loadAttachments(turn: Turn): Promise<string[]> {
  turn.emit({ type: 'step', step: 'attach', label: `Reading ${count(turn.attachments.length, 'file')}` })
  const { docIds, problems } = await importAttachments(turn.services, turn.attachments, turn)
  // An attached file may be the next version of a document in the scope.
  const earlier = turn.docIds?.filter((id) => !docIds.includes(successorOf(turn.services.db, id) ?? id)) ?? []
  turn.docIds = [...new Set([...earlier, ...docIds])]
  turn.onScope(turn.docIds)
  turn.leftOut.push(...problems)
  return docIds
}

function chatWorkflow(turn: Turn) {
  const workflow = createWorkflow()
  // A handler that rejects would hang the stream, so every failure becomes an event.
  const on = <T>(trigger: WorkflowEvent<T>, step: (data: T) => Promise<Next>) =>
    workflow.handle([trigger], (_context, { data }) => step(data).catch((error) => failed.with({ error })))

  on(messageReceived, async () => (turn.attachments.length > 0 ? filesAttached.with(null) : route(turn)))
  on(filesAttached, async () => {
    const { length } = await loadAttachments(turn)
    if (turn.question) return route(turn)
    // Another agent may send its files first, and its question later.
    turn.notices.push(...turn.leftOut)
    return replied.with(reply(turn, plainly(`${count(length, 'file')} read. Ask a question.`)))
  })
  on(questionRouted, async (intent) => evidenceGathered.with(await gather(turn, intent)))
  on(evidenceGathered, async (plan) => {
    if (!plan.model || !isWorthWriting(plan)) return replied.with(concludeByQuoting(turn, plan))
    return answerWritten.with(await writeAnswer(turn, plan, plan.model))
  })
  on(answerWritten, async ({ plan, written }) =>
    answerChecked.with({ plan, body: await checkDraft(turn, plan, written) }),
  )
  on(answerChecked, async ({ plan, body }) => {
    const model = !turn.signal.aborted && isWorthRewriting(plan, body) && plan.model
    const final = model ? await checkDraft(turn, plan, await rewriteAnswer(turn, plan, model)) : body
    return replied.with(conclude(turn, plan, final))
  })
  return workflow
}

/** Takes one message through: route, load attachments, gather evidence, answer, check, reply. */
export async function runTurn(turn: Turn): Promise<Answer> {
  const { stream, sendEvent } = chatWorkflow(turn).createContext()
  sendEvent(messageReceived.with(null))
  for await (const next of stream) {
    if (replied.include(next)) return next.data
    if (failed.include(next)) throw next.data.error
  }
  throw new Error('The workflow ended without a reply.')
}
