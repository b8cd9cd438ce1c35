import type { CallEvent, CoreEvent } from '../contract/events'
import type { Input, Method, Output } from '../contract/methods'
import type { Config } from './config'
import { Indexer } from './library/indexer'
import { LibraryFile } from './library/library-file'
import { log } from './log'
import { Models } from './models/models'
import type { Db } from './store/connection'
import { WorkerPool } from './workers/pool'

/** What the handlers share. `db` opens the library on first use, so `parse` never touches it. */
export type Services = {
  readonly config: Config
  readonly db: Db
  readonly workers: WorkerPool
  readonly models: Models
  readonly indexer: Indexer
  /** Sends `change` when a folder comes to be watched, or ceases to be. */
  readonly foldersChanged: EventTarget
  broadcast(event: CoreEvent): void
  /** Does `work` while no process has the library open. */
  whileClosed<T>(work: () => T): T
}

/** One call's way to report progress and to learn that it was stopped. */
export type Caller = { signal: AbortSignal; emit(event: CallEvent): void }

/** The reason for which calls are stopped when the core closes. Unlike the user's Stop, it only puts work off. */
export const QUITTING = new DOMException('Stopped.', 'AbortError')
export const isQuitting = (signal: AbortSignal) => signal.reason === QUITTING

export type Handlers = {
  [M in Method]: (services: Services, input: Input<M>, caller: Caller) => Output<M> | Promise<Output<M>>
}

export function createServices(
  config: Config,
  broadcast: Services['broadcast'],
): { services: Services; release(): void } {
  const library = new LibraryFile(config.home)
  const services: Services = {
    config,
    get db() {
      return library.db
    },
    workers: new WorkerPool(config.workerScript, config.patienceMs.worker, (entry) => log(config.home, entry)),
    models: new Models(config, () => library.db),
    indexer: new Indexer(() => services),
    foldersChanged: new EventTarget(),
    broadcast,
    whileClosed: (work) => library.whileClosed(work),
  }
  function release(): void {
    services.workers.close()
    library.close()
  }
  return { services, release }
}
