import type { CallEvent } from './events'
import type { Call, Method, Output, Request } from './methods'
import { type InEnglish, inEnglish } from './words'

export type EnglishEvent = InEnglish<CallEvent>
export type EnglishOptions = { signal?: AbortSignal; onEvent?: (event: EnglishEvent) => void }
export type EnglishCall = <M extends Method>(
  method: M,
  request: Request<M>,
  options?: EnglishOptions,
) => Promise<InEnglish<Output<M>>>

/** For the fronts that programs read. Their JSON holds notices as English sentences. */
export const callingInEnglish =
  (call: Call): EnglishCall =>
  async (method, request, { signal, onEvent } = {}) =>
    inEnglish(await call(method, request, { signal, onEvent: onEvent && ((event) => onEvent(inEnglish(event))) }))
