import { create } from 'zustand'
import type { AskMode, Chat, ChatSummary, Turn } from '../../src-main/contract/answer'
import type { Span } from '../../src-main/contract/document'
import type { CallEvent } from '../../src-main/contract/events'
import { call } from '../core'
import { refreshLibrary, select, selectedIds, useLibrary } from '../library/store'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'

/** A question that is being answered. */
export type Pending = {
  chatId: string
  question: string
  attachments: string[]
  /** The saved turns that it follows. */
  earlier: Turn[]
  steps: string[]
  progress: Work | null
  evidence: Span[]
  text: string
  stop(): void
}

type Chats = { chats: ChatSummary[]; currentId: string; current: Chat | null; pending: Pending | null }

const newChatId = () => crypto.randomUUID().slice(0, 8)

export const useChats = create<Chats>(() => ({ chats: [], currentId: newChatId(), current: null, pending: null }))

async function reload(): Promise<Chat | null> {
  const id = useChats.getState().currentId
  const [chats, current] = await Promise.all([call('chats.list', {}), call('chats.get', { id })])
  if (useChats.getState().currentId !== id) return null
  useChats.setState({ chats, current })
  return current
}

export function openChat(id: string): void {
  useChats.setState({ currentId: id, current: null })
  reload().then((chat) => chat && select(chat.docIds ?? []), report)
}

export const newChat = () => useChats.setState({ currentId: newChatId(), current: null })

export function removeChat(id: string): void {
  newChat()
  call('chats.remove', { id }).then(reload).catch(report)
}

function advance(pending: Pending, event: CallEvent): Pending {
  if (event.type === 'step') return { ...pending, steps: [...pending.steps, event.label], progress: null }
  if (event.type === 'evidence') return { ...pending, evidence: event.spans }
  if (event.type === 'text') return { ...pending, text: pending.text + event.text }
  if (event.type === 'progress') return { ...pending, progress: event }
  if (event.type !== 'reading' || !event.pageCount) return pending
  return {
    ...pending,
    progress: { label: `Page ${event.pagesDone} of ${event.pageCount}`, done: event.pagesDone, total: event.pageCount },
  }
}

/** Resolves to false if the question was refused before it could be saved. */
export async function ask(question: string, attachments: string[], mode: AskMode, retry?: number): Promise<boolean> {
  const { currentId: chatId, current } = useChats.getState()
  const stopper = new AbortController()
  const earlier = current?.turns.filter(({ id }) => id !== retry) ?? []
  useChats.setState({
    pending: {
      chatId,
      question,
      attachments,
      earlier,
      steps: [],
      progress: null,
      evidence: [],
      text: '',
      stop: () => stopper.abort(),
    },
  })
  const docs = selectedIds()
  const request = {
    text: question,
    chat: chatId,
    mode,
    retry,
    docs,
    attachments: attachments.map((path) => ({ path })),
  }
  const onEvent = (event: CallEvent) =>
    useChats.setState(({ pending }) => ({ pending: pending && advance(pending, event) }))
  const failure = await call('ask', request, { signal: stopper.signal, onEvent }).then(
    () => null,
    (error: unknown) => error,
  )

  const chat = await Promise.all([reload(), refreshLibrary()]).then(([reloaded]) => reloaded, report)
  useChats.setState({ pending: null })
  if (chat && attachments.length > 0) select(chat.docIds ?? [])
  const saved = chat?.turns.at(-1)
  const isKept = saved !== undefined && saved.id !== current?.turns.at(-1)?.id
  // A failure that was saved with its turn is shown there.
  if (failure && !(isKept && saved.error)) report(failure)
  return !failure || isKept
}

/** Opens the latest chat, and keeps citations in step with the library. */
export function startChats(): void {
  call('chats.list', {}).then(([latest]) => latest && openChat(latest.id), report)
  useLibrary.subscribe(({ documents }, before) => {
    if (before.documents && documents?.length !== before.documents.length) reload().catch(report)
  })
}
