import { fromProblem, toProblem } from '../../src-main/contract/errors'
import type { CallEvent } from '../../src-main/contract/events'
import type { CallOptions } from '../../src-main/contract/methods'
import { call, pick } from '../core'
import { report } from '../ui/Alerts'
import { refreshLibrary, setIncoming, stateOf, useLibrary } from './library'
import { useViewOptions } from './view-options'

const RESTART_MS = 3000

type Retry = (path: string, password?: string) => unknown

/** Shows an import's events as rows of the library. `onAdded` hears of each document that is there at the end. */
function track(retry: Retry | null, onAdded: (docId: string) => void = () => {}) {
  return (event: CallEvent) => {
    if (event.type === 'queued') setIncoming(event.paths, { state: 'waiting' })
    if (event.type === 'reading')
      setIncoming([event.path], { state: 'reading', pagesDone: event.pagesDone, pageCount: event.pageCount })
    if (event.type !== 'imported') return
    const { result } = event
    if ('error' in result)
      return setIncoming(
        [result.path],
        retry && { state: 'failed', error: result.error, retry: (password) => retry(result.path, password) },
      )
    setIncoming([result.path], retry && result.status === 'unchanged' ? { state: 'copy', of: result.doc } : null)
    onAdded(result.docId)
  }
}

/** Rows that a failed call left waiting would wait for ever. */
function abandon(paths: readonly string[], error: unknown, retry: Retry): void {
  const unfinished = paths.filter((path) => /waiting|reading/.test(stateOf(path) ?? ''))
  for (const path of unfinished)
    setIncoming([path], { state: 'failed', error: toProblem(error), retry: () => retry(path) })
  if (unfinished.length === 0) report(error)
}

/** Shows an import while it runs. Resolves to its first document. */
async function showImport(
  paths: string[],
  start: (options: CallOptions) => Promise<unknown>,
): Promise<string | undefined> {
  const retry: Retry = (path, given) => importPaths([path], given)
  let queued = paths
  let first: string | undefined
  const show = track(retry, (docId) => {
    if (!first) useLibrary.setState({ justAdded: docId })
    first ??= docId
  })
  const onEvent = (event: CallEvent) => {
    if (event.type === 'queued') queued = event.paths
    show(event)
  }
  await start({ onEvent })
    .then(() => (queued.length > 0 ? refreshLibrary() : undefined))
    .catch((error) => abandon(queued, error, retry))
  return first
}

const shownCollection = () => useViewOptions.getState().collection ?? undefined

export const importPaths = (paths: string[], password?: string): Promise<string | undefined> =>
  showImport(paths, (options) =>
    call('library.add', { paths, password, collection: shownCollection(), keywordsFirst: true }, options),
  )

/** Goes on with the files that were still to be read at the last quit. */
export const resumeImports = () => showImport([], (options) => call('library.resume', {}, options))

export const pickAndImport = (kind: 'files' | 'folder') =>
  pick(kind)
    .then((paths) => (paths.length > 0 ? importPaths(paths) : undefined))
    .catch(report)

export async function addSamples(): Promise<void> {
  try {
    const [first] = await call('library.addSamples', {})
    if (first && 'error' in first) throw fromProblem(first.error)
    await refreshLibrary()
    useLibrary.setState({ justAdded: first?.docId })
  } catch (error) {
    report(error)
  }
}

/** Failures in a watched folder are listed with the folder, so these rows only show progress. */
const quietly: CallOptions = { onEvent: track(null) }

export const watchFolder = () =>
  pick('folder')
    .then(([path]) => path && call('folders.add', { path }))
    .catch(report)

export const retryWatched = (path: string, password?: string) =>
  call('folders.retry', { path, password }, quietly).then(refreshLibrary).catch(report)

let following = new AbortController()

/** Keeps the watched folders in step for as long as the window is open, also after the core has had to restart. */
export function followFolders(): void {
  following.abort()
  following = new AbortController()
  call('folders.sync', { follow: true }, { ...quietly, signal: following.signal }).catch((error) =>
    toProblem(error).code === 'core_stopped' ? setTimeout(followFolders, RESTART_MS) : report(error),
  )
}
