import { create } from 'zustand'
import type { Problem } from '../../src-main/contract/errors'
import type { Listed, WatchedFolder } from '../../src-main/contract/library'
import type { Notice } from '../../src-main/contract/notice'
import { call, onBroadcast } from '../core'
import { report } from '../ui/Alerts'

const REFRESH_DELAY_MS = 120
const MAX_REFRESH_DELAY_MS = 2000
const MANY_FILES = 20

/** A file on its way in, or one that did not make it. */
export type Incoming =
  | { state: 'waiting' }
  | { state: 'reading'; pagesDone: number; pageCount: number | null }
  | { state: 'copy'; of: string }
  | { state: 'failed'; error: Problem; retry(password?: string): unknown }

type Library = {
  /** Null until the first list has come. */
  documents: Listed[] | null
  incoming: ReadonlyMap<string, Incoming>
  folders: WatchedFolder[]
  indexingError: Notice | null
  /** The first document of the latest import. */
  justAdded: string | null
}

export const useLibrary = create<Library>(() => ({
  documents: null,
  incoming: new Map(),
  folders: [],
  indexingError: null,
  justAdded: null,
}))

/** The rows as they are now. The window is shown them a few times a second, however many files there are. */
const incoming = new Map<string, Incoming>()
let isShowingDue = false

export const stateOf = (path: string) => incoming.get(path)?.state

export function setIncoming(paths: readonly string[], entry: Incoming | null): void {
  for (const path of paths) {
    if (entry) incoming.set(path, entry)
    else incoming.delete(path)
  }
  if (isShowingDue) return
  isShowingDue = true
  setTimeout(
    () => {
      isShowingDue = false
      useLibrary.setState({ incoming: new Map(incoming) })
    },
    incoming.size > MANY_FILES ? REFRESH_DELAY_MS : 0,
  )
}

/** Calls the listener when documents have left the library or been replaced, with a test of who has. */
export function onDeparture(listener: (hasLeft: (docId: string) => boolean) => void): () => void {
  return useLibrary.subscribe(({ documents }, before) => {
    if (!documents || !before.documents || documents === before.documents) return
    const left = idsOf(before.documents).difference(idsOf(documents))
    if (left.size > 0) listener((docId) => left.has(docId))
  })
}

const idsOf = (documents: readonly Listed[]) => new Set(documents.map(({ docId }) => docId))

export const collectionsIn = (documents: readonly Listed[] | null) =>
  [...new Set(documents?.flatMap(({ collections }) => collections))].sort()

export async function refreshLibrary(): Promise<void> {
  const [documents, folders] = await Promise.all([call('library.list', {}), call('folders.list', {})])
  useLibrary.setState({ documents, folders })
}

export function startLibrary(): void {
  let due = false
  let cost = 0
  // A large library is listed less often, so that listing never takes much of the time.
  const refreshSoon = () => {
    if (due) return
    due = true
    setTimeout(
      async () => {
        due = false
        const started = performance.now()
        await refreshLibrary().catch(report)
        cost = performance.now() - started
      },
      Math.min(MAX_REFRESH_DELAY_MS, REFRESH_DELAY_MS + 5 * cost),
    )
  }
  onBroadcast((event) => {
    if (event.type === 'indexing') useLibrary.setState({ indexingError: event.error?.message ?? null })
    else refreshSoon()
  })
  // The command line may have changed the library meanwhile.
  window.addEventListener('focus', refreshSoon)
  refreshLibrary().catch(report)
}
