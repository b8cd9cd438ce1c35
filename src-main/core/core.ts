import { PinciteError, toProblem } from '../contract/errors'
import type { CoreEvent } from '../contract/events'
import { type Call, type Input, type Method, methods } from '../contract/methods'
import { agentHandlers } from './agent/handlers'
import { chatHandlers } from './chat/handlers'
import { checkHandlers } from './check/handlers'
import type { Config } from './config'
import { dataHandlers } from './data/handlers'
import { folderHandlers } from './folders/handlers'
import { indexHandlers } from './interchange/handlers'
import { libraryHandlers } from './library/handlers'
import { organisingHandlers } from './library/organising'
import { log, traceOf } from './log'
import { modelHandlers } from './models/handlers'
import { ocrHandlers } from './models/ocr-handlers'
import { searchHandlers } from './search/handlers'
import { createServices, type Handlers, QUITTING } from './services'
import { longWork } from './store/connection'
import { explainStoreError } from './store/failures'
import { tableHandlers } from './table/handlers'

const handlers: Handlers = {
  ...libraryHandlers,
  ...organisingHandlers,
  ...indexHandlers,
  ...dataHandlers,
  ...folderHandlers,
  ...ocrHandlers,
  ...searchHandlers,
  ...chatHandlers,
  ...checkHandlers,
  ...tableHandlers,
  ...modelHandlers,
  ...agentHandlers,
}

export type Core = { call: Call; close(): Promise<void> }

/** Calls the listener before work that may rightly hold the thread for minutes. */
export const onLongWork = (listener: (isBusy: boolean) => void) => longWork.subscribe((is) => listener(is === true))

function validated<M extends Method>(method: M, request: unknown): Input<M> {
  const parsed = methods[method].input.safeParse(request)
  if (parsed.success) return parsed.data as Input<M>
  const reasons = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join('.')}: ${message}` : message,
  )
  throw new PinciteError('usage', reasons.join('; '))
}

export function createCore(config: Config, broadcast: (event: CoreEvent) => void = () => {}): Core {
  const { services, release } = createServices(config, broadcast)
  const closing = new AbortController()
  const running = new Set<Promise<unknown>>()

  function fail(method: Method, error: unknown): never {
    if (toProblem(error).code !== 'cancelled') log(config.home, `${method} failed: ${traceOf(error)}`)
    throw error
  }

  const call: Call = (method, request, { signal, onEvent = () => {} } = {}) => {
    const caller = { signal: AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]), emit: onEvent }
    const result = (async () => handlers[method](services, validated(method, request), caller))()
      .catch((error) => fail(method, explainStoreError(error, config.home)))
      .finally(() => running.delete(result))
    running.add(result)
    return result
  }

  async function close(): Promise<void> {
    closing.abort(QUITTING)
    await Promise.allSettled([services.models.close(), ...running])
    release()
  }

  return { call, close }
}
