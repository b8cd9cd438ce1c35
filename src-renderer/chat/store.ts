import { create } from 'zustand'
import type { AskMode, Chat, ChatSummary, Turn } from '../../src-main/contract/answer'
import type { Span } from '../../src-main/contract/document'
import type { CallEvent } from '../../src-main/contract/events'
import type { Notice } from '../../src-main/contract/notice'
import { notice } from '../../src-main/contract/notice'
import { call } from '../core'
import { show } from '../layout'
import { onDeparture, refreshLibrary, useLibrary } from '../state/library'
import { enterChat, expectChat, handOverScope, startScope } from '../state/scope'
import { refreshStatus, useStatus } from '../state/status'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'
import { expectSpan } from '../viewer/lazy-pdf'

/** A question that is being answered. */
export type Pending = {
  question: string
  attachments: string[]
  /** The saved turns that it follows. */
  earlier: Turn[]
  steps: Notice[]
  progress: Work | null
  evidence: Span[]
  text: string
  stop(): void
}

type Chats = {
  chats: ChatSummary[]
  currentId: string
  current: Chat | null
  /** By chat. */
  pending: Record<string, Pending | undefined>
  /** What is typed in the message box and in Check. Their panes are made anew when the language changes. */
  draft: string
  checkDraft: string
  mode: AskMode
}
/** `retry` is a failed turn to try again, and `replace` a turn to ask anew in place of it and all after it. */
type AskOptions = { attachments?: string[]; mode?: AskMode; retry?: number; replace?: number }

const newChatId = () => crypto.randomUUID().slice(0, 8)

export const useChats = create<Chats>(() => ({
  chats: [],
  currentId: newChatId(),
  current: null,
  pending: {},
  draft: '',
  checkDraft: '',
  mode: 'auto',
}))

const setPending = (chatId: string, own: Pending | undefined) =>
  useChats.setState(({ pending }) => ({ pending: { ...pending, [chatId]: own } }))

export const pendingHere = ({ pending, currentId }: Chats) => pending[currentId]

const listChats = async () => useChats.setState({ chats: await call('chats.list', {}) })

export async function reload(): Promise<Chat | null> {
  const id = useChats.getState().currentId
  const showScope = expectChat()
  const [chats, current] = await Promise.all([call('chats.list', {}), call('chats.get', { id })])
  if (useChats.getState().currentId !== id) return null
  useChats.setState({ chats, current })
  showScope(current)
  return current
}

export function openChat(id: string): void {
  if (useChats.getState().chats.some((chat) => chat.id === id && chat.isCheck)) {
    show({ tool: 'check', check: id })
    return
  }
  show({ tool: 'ask' })
  useChats.setState({ currentId: id, current: null })
  enterChat(id)
  reload().catch(report)
}

export function newChat(): void {
  useChats.setState({ currentId: newChatId(), current: null })
  enterChat(null)
}

function advance(pending: Pending, event: CallEvent): Pending {
  if (event.type === 'step') return { ...pending, steps: [...pending.steps, event.label], progress: null }
  if (event.type === 'evidence') return { ...pending, evidence: event.spans }
  if (event.type === 'text') return { ...pending, text: pending.text + event.text }
  if (event.type === 'progress') return { ...pending, progress: event }
  if (event.type !== 'reading' || !event.pageCount) return pending
  return {
    ...pending,
    progress: {
      label: notice('step.page', { page: event.pagesDone, total: event.pageCount }),
      done: event.pagesDone,
      total: event.pageCount,
    },
  }
}

/** Resolves to false if the question was refused before it could be saved. */
export async function ask(question: string, options: AskOptions = {}): Promise<boolean> {
  const { attachments = [], mode = useChats.getState().mode, retry } = options
  const { currentId: chatId, current } = useChats.getState()
  const stopper = new AbortController()
  const replace = options.replace ?? current?.turns.find(({ id }) => id === retry)?.replaces ?? undefined
  const stays = ({ id, replaces }: Turn) =>
    id !== retry && replaces === null && id < (replace ?? Number.POSITIVE_INFINITY)
  const earlier = current?.turns.filter(stays) ?? []
  const stop = () => stopper.abort()
  setPending(chatId, { question, attachments, earlier, steps: [], progress: null, evidence: [], text: '', stop })
  const request = {
    text: question,
    chat: chatId,
    mode,
    retry,
    replace,
    attachments: attachments.map((path) => ({ path })),
  }
  function onEvent(event: CallEvent): void {
    const pending = useChats.getState().pending[chatId]
    // By its first step the question is saved, and so its chat can be listed.
    if (pending?.steps.length === 0 && event.type === 'step') listChats().catch(report)
    setPending(chatId, pending && advance(pending, event))
  }
  const send = async () => call('ask', { ...request, docs: handOverScope(chatId) }, { signal: stopper.signal, onEvent })
  const failure = await send().then(
    () => null,
    (error: unknown) => error,
  )

  const reloading = Promise.all([call('chats.get', { id: chatId }), reload(), refreshLibrary()])
  const chat = await reloading.then(([own]) => own, report)
  setPending(chatId, undefined)
  const saved = chat?.turns.at(-1)
  const isKept = saved !== undefined && saved.id !== current?.turns.at(-1)?.id
  // The model server may have stopped or started since the foot of the library was written.
  if (saved?.answer?.model !== useStatus.getState().status?.models.chat) void refreshStatus()
  const [cited] = saved?.answer?.citations ?? []
  if (cited && useChats.getState().currentId === chatId) expectSpan(cited)
  // A failure that was saved with its turn is shown there.
  if (failure && !(isKept && saved.error)) report(failure)
  return !failure || isKept
}

export const discardTurn = (turn: number) =>
  call('chats.discardTurn', { id: useChats.getState().currentId, turn }).then(reload).catch(report)

/** Opens the latest chat, and keeps its scope and citations in step with the library. */
export function startChats(): void {
  call('chats.list', {}).then((chats) => {
    useChats.setState({ chats })
    const latest = chats.find(({ isCheck }) => !isCheck)
    if (latest) openChat(latest.id)
  }, report)
  startScope()
  onDeparture(() => reload().catch(report))
  // A document that is added again makes its citations open again.
  useLibrary.subscribe(({ documents }, before) => {
    if (before.documents && (documents?.length ?? 0) > before.documents.length) reload().catch(report)
  })
}
