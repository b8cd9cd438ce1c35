import { create } from 'zustand'
import type { Problem } from '../../src-main/contract/errors'
import { toProblem } from '../../src-main/contract/errors'
import type { CallEvent } from '../../src-main/contract/events'
import type { Listed } from '../../src-main/contract/library'
import { call, onCoreEvent, pick } from '../core'
import { report } from '../ui/Alerts'

const REFRESH_DELAY_MS = 120

/** A file on its way in, or one that did not make it. */
export type Incoming =
  | { state: 'waiting' }
  | { state: 'reading'; pagesDone: number; pageCount: number | null }
  | { state: 'copy'; of: string }
  | { state: 'failed'; error: Problem }

type Library = {
  /** Null until the first list has come. */
  documents: Listed[] | null
  incoming: ReadonlyMap<string, Incoming>
  /** The documents that questions go to. None means all. */
  selected: readonly string[]
  indexingError: string | null
  /** The first document of the latest import. */
  justAdded: string | null
}

export const useLibrary = create<Library>(() => ({
  documents: null,
  incoming: new Map(),
  selected: [],
  indexingError: null,
  justAdded: null,
}))

export function setIncoming(paths: readonly string[], entry: Incoming | null): void {
  const incoming = new Map(useLibrary.getState().incoming)
  for (const path of paths) {
    if (entry) incoming.set(path, entry)
    else incoming.delete(path)
  }
  useLibrary.setState({ incoming })
}

export const select = (selected: readonly string[]) => useLibrary.setState({ selected })

/** The selection, less any document that has left the library. */
export function selectedDocuments({ documents, selected }: Library): Listed[] {
  const wanted = new Set(selected)
  return documents?.filter(({ docId }) => wanted.has(docId)) ?? []
}

export const selectedIds = () => selectedDocuments(useLibrary.getState()).map(({ docId }) => docId)

let indexing = false

/** Fills in vectors behind whatever else is going on. */
export async function index(): Promise<void> {
  if (indexing) return
  indexing = true
  useLibrary.setState({ indexingError: null })
  await call('library.index', {}).catch((error) => useLibrary.setState({ indexingError: toProblem(error).message }))
  indexing = false
}

export async function refreshLibrary(): Promise<void> {
  const documents = await call('library.list', {})
  useLibrary.setState({ documents })
  const { incoming, indexingError } = useLibrary.getState()
  // Reading comes first, so that every file is searchable as soon as it can be.
  const isReading = [...incoming.values()].some(({ state }) => state === 'waiting' || state === 'reading')
  if (!isReading && !indexingError && documents.some(({ state }) => state === 'indexing')) void index()
}

export async function importPaths(paths: string[], password?: string): Promise<void> {
  let queued = paths
  let first: string | undefined
  const onEvent = (event: CallEvent) => {
    if (event.type === 'queued') {
      queued = event.paths
      setIncoming(queued, { state: 'waiting' })
    } else if (event.type === 'reading') {
      setIncoming([event.path], { state: 'reading', pagesDone: event.pagesDone, pageCount: event.pageCount })
    } else if (event.type === 'imported') {
      const { result } = event
      if ('error' in result) return setIncoming([result.path], { state: 'failed', error: result.error })
      setIncoming([result.path], result.status === 'unchanged' ? { state: 'copy', of: result.doc } : null)
      first ??= result.docId
      useLibrary.setState({ justAdded: first })
    }
  }
  try {
    await call('library.add', { paths, password }, { onEvent })
    await refreshLibrary()
  } catch (error) {
    const { incoming } = useLibrary.getState()
    const unfinished = queued.filter((path) => /waiting|reading/.test(incoming.get(path)?.state ?? ''))
    if (unfinished.length > 0) setIncoming(unfinished, { state: 'failed', error: toProblem(error) })
    else report(error)
  }
}

export function pickAndImport(kind: 'files' | 'folder'): void {
  pick(kind)
    .then((paths) => (paths.length > 0 ? importPaths(paths) : undefined))
    .catch(report)
}

export const removeDocument = (docId: string, purge: boolean) =>
  call('library.remove', { doc: docId, purge }).catch(report)

export function startLibrary(): void {
  let due = false
  const refreshSoon = () => {
    if (due) return
    due = true
    setTimeout(() => {
      due = false
      refreshLibrary().catch(report)
    }, REFRESH_DELAY_MS)
  }
  onCoreEvent(refreshSoon)
  // The command line may have changed the library meanwhile.
  window.addEventListener('focus', refreshSoon)
  refreshLibrary().catch(report)
}
