import { toProblem } from '../contract/errors'
import type { CoreEvent } from '../contract/events'
import { type Call, type Input, type Method, methods } from '../contract/methods'
import { validated } from '../contract/validation'
import { agentHandlers } from './agent/handlers'
import { type Broadcast, type EveryHandler, QUITTING } from './base/calls'
import type { Config } from './base/config'
import { log, traceOf } from './base/log'
import { chatHandlers } from './chat/handlers'
import { checkHandlers } from './check/handlers'
import { compareHandlers } from './compare/handlers'
import { folderHandlers } from './ingest/folders/handlers'
import { ingestHandlers } from './ingest/handlers'
import { ocrHandlers } from './ingest/ocr-handlers'
import { keepIndexed } from './ingest/schedule'
import { interchangeHandlers } from './interchange/handlers'
import { dataHandlers } from './library/data/handlers'
import { libraryHandlers } from './library/handlers'
import { organisingHandlers } from './library/organising'
import { modelHandlers } from './models/handlers'
import { noteHandlers } from './notes/handlers'
import { referenceHandlers } from './references/handlers'
import { searchHandlers } from './search/handlers'
import { createServices, type Services } from './services'
import { longWork } from './store/connection'
import { explainStoreError } from './store/failures'
import { tableHandlers } from './table/handlers'
import { templateHandlers } from './table/templates/handlers'

const handlers: EveryHandler<Services> = {
  ...ingestHandlers,
  ...libraryHandlers,
  ...organisingHandlers,
  ...interchangeHandlers,
  ...dataHandlers,
  ...folderHandlers,
  ...ocrHandlers,
  ...searchHandlers,
  ...chatHandlers,
  ...checkHandlers,
  ...compareHandlers,
  ...tableHandlers,
  ...templateHandlers,
  ...noteHandlers,
  ...referenceHandlers,
  ...modelHandlers,
  ...agentHandlers,
}

export type Core = { call: Call; close(): Promise<void> }

/** Calls the listener before work that may rightly hold the thread for minutes. */
export const onLongWork = (listener: (isBusy: boolean) => void) => longWork.subscribe((is) => listener(is === true))

const inputOf = <M extends Method>(method: M, request: unknown) => validated(methods[method].input, request) as Input<M>

/** A core that `staysOpen`, as the window's does, indexes in the background by itself. */
export function createCore(config: Config, listener: Broadcast = () => {}, { staysOpen = false } = {}): Core {
  const closing = new AbortController()
  function broadcast(event: CoreEvent): void {
    listener(event)
    if (event.type === 'models-changed') schedule?.retry()
    else schedule?.stir()
  }
  const { services, release } = createServices(config, broadcast, closing.signal)
  const schedule = staysOpen ? keepIndexed(services.indexer, config.home, listener, closing.signal) : null
  const running = new Set<Promise<unknown>>()

  function fail(method: Method, error: unknown): never {
    if (toProblem(error).code !== 'cancelled') log(config.home, `${method} failed: ${traceOf(error)}`)
    throw error
  }

  const call: Call = (method, request, { signal, onEvent = () => {} } = {}) => {
    const caller = { signal: AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]), emit: onEvent }
    const result = (async () => handlers[method](services, inputOf(method, request), caller))()
      .catch((error) => fail(method, explainStoreError(error, config.home)))
      .finally(() => {
        running.delete(result)
        // Another process may have changed the library meanwhile.
        if (method === 'library.index') schedule?.retry()
        else schedule?.stir()
      })
    running.add(result)
    return result
  }

  async function close(): Promise<void> {
    closing.abort(QUITTING)
    await Promise.allSettled([services.outbound.close(), services.indexer.settled(), ...running])
    release()
  }

  return { call, close }
}
