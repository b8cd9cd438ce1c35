import type { CallEvent, CoreEvent } from '../../contract/events'
import type { Input, Method, Output } from '../../contract/methods'

/** One call's way to report progress and to learn that it was stopped. */
export type Caller = { signal: AbortSignal; emit(event: CallEvent): void }

export type Broadcast = (event: CoreEvent) => void

/** The reason for which calls are stopped when the core closes. Unlike the user's Stop, it only puts work off. */
export const QUITTING = new DOMException('Stopped.', 'AbortError')
export const isQuitting = (signal: AbortSignal) => signal.reason === QUITTING

export type EveryHandler<Needs> = {
  [M in Method]: (needs: Needs, input: Input<M>, caller: Caller) => Output<M> | Promise<Output<M>>
}
/** Handlers that use no more than `Needs`. */
export type Handlers<Needs> = Partial<EveryHandler<Needs>>
