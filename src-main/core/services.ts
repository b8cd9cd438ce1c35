import type { CallEvent, CoreEvent } from '../contract/events'
import type { Input, Method, Output } from '../contract/methods'
import type { Config } from './config'
import { ReaderPool } from './formats/reader-pool'
import { Indexer } from './library/indexer'
import { Models } from './models/models'
import { type Db, openLibrary } from './store/connection'

/** What the handlers share. `db` opens the library on first use, so `parse` never touches it. */
export type Services = {
  readonly config: Config
  readonly db: Db
  readonly readers: ReaderPool
  readonly models: Models
  readonly indexer: Indexer
  /** Sends `change` when a folder comes to be watched, or ceases to be. */
  readonly foldersChanged: EventTarget
  broadcast(event: CoreEvent): void
}

/** One call's way to report progress and to learn that it was stopped. */
export type Caller = { signal: AbortSignal; emit(event: CallEvent): void }

export type Handlers = {
  [M in Method]: (services: Services, input: Input<M>, caller: Caller) => Output<M> | Promise<Output<M>>
}

export function createServices(
  config: Config,
  broadcast: Services['broadcast'],
): { services: Services; release(): void } {
  let opened: Db | undefined
  const db = () => {
    opened ??= openLibrary(config.home)
    return opened
  }
  const models = new Models(config, db)
  const services: Services = {
    config,
    get db() {
      return db()
    },
    readers: new ReaderPool(config.readerScript),
    models,
    indexer: new Indexer(db, models, broadcast),
    foldersChanged: new EventTarget(),
    broadcast,
  }
  function release(): void {
    services.readers.close()
    opened?.close()
  }
  return { services, release }
}
