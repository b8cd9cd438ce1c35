import { useMemo } from 'react'
import { create } from 'zustand'
import type { Chat } from '../../src-main/contract/answer'
import type { Listed } from '../../src-main/contract/library'
import { call } from '../core'
import { t } from '../preferences'
import { report } from '../ui/Alerts'
import { onDeparture, useLibrary } from './library'

// The scope belongs to the open chat, and the core keeps it. The library's ticks and the chip only show it.
// A document that leaves the library stays in it, so that it never widens by itself.

type Scope = {
  /** None means all. */
  docIds: readonly string[]
  /** Null for a new chat, whose scope goes to the core with its first question. */
  savedChat: string | null
}

export const useScope = create<Scope>(() => ({ docIds: [], savedChat: null }))

let changes = 0

export function setScope(docIds: readonly string[]): void {
  const { savedChat } = useScope.getState()
  changes++
  useScope.setState({ docIds })
  if (savedChat !== null) call('chats.setScope', { id: savedChat, docIds: [...docIds] }).catch(report)
}

export function enterChat(savedChat: string | null): void {
  changes++
  useScope.setState({ savedChat, docIds: [] })
}

/** To be called as a chat is asked for. Gives the step that shows its scope, unless the user has changed it since. */
export function expectChat(): (chat: Chat | null) => void {
  const asked = changes
  return (chat) => {
    if (asked !== changes) return
    useScope.setState(chat ? { savedChat: chat.id, docIds: chat.docIds ?? [] } : { savedChat: null })
  }
}

function presentAmong(documents: readonly Listed[] | null, docIds: readonly string[]): Listed[] {
  const wanted = new Set(docIds)
  return wanted.size > 0 ? (documents?.filter(({ docId }) => wanted.has(docId)) ?? []) : []
}

/** The documents of the scope that are in the library. */
export function useChosen(): Listed[] {
  const documents = useLibrary((library) => library.documents)
  const docIds = useScope((scope) => scope.docIds)
  return useMemo(() => presentAmong(documents, docIds), [documents, docIds])
}

/** For a request. Throws if all of them have gone, because an empty list would mean the whole library. */
export function chosenIds(): string[] {
  const { docIds } = useScope.getState()
  const chosen = presentAmong(useLibrary.getState().documents, docIds)
  if (docIds.length > 0 && chosen.length === 0)
    throw new Error(t('The chosen documents are no longer in the library. Choose others, or All documents.'))
  return chosen.map(({ docId }) => docId)
}

/** The scope to send with a question: none for a saved chat, which has its own. From then on, the core keeps it. */
export function handOverScope(chatId: string): string[] | undefined {
  if (useScope.getState().savedChat === chatId) return undefined
  const docIds = chosenIds()
  changes++
  useScope.setState({ savedChat: chatId })
  return docIds
}

/** The core moves a saved chat on to a changed file's new version. This does the same for a new chat. */
export function startScope(): void {
  onDeparture(async (hasLeft) => {
    const { docIds, savedChat } = useScope.getState()
    if (savedChat !== null || !docIds.some(hasLeft)) return
    const latest = await call('library.successors', { docIds: docIds.filter(hasLeft) }).catch(report)
    useScope.setState((scope) => ({ docIds: scope.docIds.map((docId) => latest?.[docId] ?? docId) }))
  })
}
