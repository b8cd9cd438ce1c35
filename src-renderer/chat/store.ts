import { create } from 'zustand'
import type { AskMode, Chat, ChatSummary, Turn } from '../../src-main/contract/answer'
import type { Span } from '../../src-main/contract/document'
import type { CallEvent } from '../../src-main/contract/events'
import { call } from '../core'
import { show } from '../layout'
import { refreshLibrary, select, selectedIds, useLibrary } from '../library/store'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'
import { expectSpan } from '../viewer/lazy-pdf'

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

type Chats = {
  chats: ChatSummary[]
  currentId: string
  current: Chat | null
  pending: Pending | null
  draft: string
  mode: AskMode
}
/** `retry` is a failed turn to try again, and `replace` a turn to ask anew in place of it and all after it. */
type AskOptions = { attachments?: string[]; mode?: AskMode; retry?: number; replace?: number }

const newChatId = () => crypto.randomUUID().slice(0, 8)

export const useChats = create<Chats>(() => ({
  chats: [],
  currentId: newChatId(),
  current: null,
  pending: null,
  draft: '',
  mode: 'auto',
}))

export async function reload(): Promise<Chat | null> {
  const id = useChats.getState().currentId
  const [chats, current] = await Promise.all([call('chats.list', {}), call('chats.get', { id })])
  if (useChats.getState().currentId !== id) return null
  useChats.setState({ chats, current })
  return current
}

export function openChat(id: string): void {
  show({ tool: 'ask' })
  useChats.setState({ currentId: id, current: null })
  reload().then((chat) => chat && select(chat.docIds ?? []), report)
}

export const newChat = () => useChats.setState({ currentId: newChatId(), current: null })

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
export async function ask(question: string, options: AskOptions = {}): Promise<boolean> {
  const { attachments = [], mode = useChats.getState().mode, retry, replace } = options
  const { currentId: chatId, current } = useChats.getState()
  const stopper = new AbortController()
  const earlier = current?.turns.filter(({ id }) => id !== retry && id < (replace ?? Number.POSITIVE_INFINITY)) ?? []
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
    replace,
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
  const [cited] = saved?.answer?.citations ?? []
  if (cited) expectSpan(cited)
  // A failure that was saved with its turn is shown there.
  if (failure && !(isKept && saved.error)) report(failure)
  return !failure || isKept
}

/** Opens the latest chat, and keeps citations in step with the library. */
export function startChats(): void {
  call('chats.list', {}).then(([latest]) => latest && openChat(latest.id), report)
  useLibrary.subscribe(({ documents, selected }, before) => {
    const { current } = useChats.getState()
    if (current && selected !== before.selected && selected.join() !== (current.docIds ?? []).join())
      call('chats.setScope', { id: current.id, docIds: [...selected] })
        .then(reload)
        .catch(report)
    if (before.documents && documents?.length !== before.documents.length) reload().catch(report)
  })
}
