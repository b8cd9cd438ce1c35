import { toProblem } from '../../contract/errors'
import type { Broadcast } from '../base/calls'
import { log, traceOf } from '../base/log'
import { explainStoreError } from '../store/failures'
import type { Indexer } from './indexer'
import { isStagingInUse } from './staging'

const SETTLE_MS = 300
const RETRY_MS = 60_000

export type Schedule = {
  /** There may be something to index. */
  stir(): void
  /** Forgets the last failure, whose cause may be gone. */
  retry(): void
}

/** Indexes in the background until `closing`, for a core that stays open. */
export function keepIndexed(indexer: Indexer, home: string, broadcast: Broadcast, closing: AbortSignal): Schedule {
  let state: 'idle' | 'due' | 'working' | 'failed' = 'idle'
  let timer: NodeJS.Timeout | undefined

  function stir(): void {
    if (state !== 'idle' || closing.aborted) return
    state = 'due'
    timer = setTimeout(work, SETTLE_MS)
  }

  function retry(): void {
    if (state === 'failed') {
      clearTimeout(timer)
      state = 'idle'
      broadcast({ type: 'indexing', error: null })
    }
    stir()
  }

  /** A library that cannot be opened says so to whoever asks it anything. */
  function hasWork(): boolean {
    try {
      return indexer.hasWork()
    } catch {
      return false
    }
  }

  async function work(): Promise<void> {
    state = 'idle'
    if (!hasWork()) return
    // Reading comes first, so that every file is searchable as soon as it can be.
    if (isStagingInUse(home)) return stir()
    state = 'working'
    try {
      await indexer.fill({ signal: closing, emit() {} })
      state = 'idle'
      stir()
    } catch (error) {
      if (closing.aborted) return
      state = 'failed'
      timer = setTimeout(retry, RETRY_MS)
      log(home, `indexing failed: ${traceOf(error)}`)
      broadcast({ type: 'indexing', error: toProblem(explainStoreError(error, home)) })
    }
  }

  closing.addEventListener('abort', () => clearTimeout(timer))
  stir()
  return { stir, retry }
}
