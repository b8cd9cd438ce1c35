import { z } from 'zod'
import { fromProblem, type Problem } from './errors'
import type { CallEvent, CoreEvent } from './events'
import { type Call, type CallOptions, type Method, methods } from './methods'
import type { ShellEvent, ShellRequest } from './shell'

const MethodName = z.enum(Object.keys(methods) as [Method, ...Method[]])

export const ToCore = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: z.string(), method: MethodName, request: z.unknown() }),
  z.object({ type: z.literal('cancel'), id: z.string() }),
])
export type ToCore = z.infer<typeof ToCore>

export type FromCore =
  | { type: 'event'; id: string; event: CallEvent }
  | { type: 'result'; id: string; value: unknown }
  /** A long list as text, which crosses into the page many times faster than its objects would. */
  | { type: 'list'; id: string; json: string }
  | { type: 'error'; id: string; error: Problem }
  | { type: 'broadcast'; event: CoreEvent | ShellEvent }

/** All that the preload script gives the page. `F` is the browser's `File`. */
export type Bridge<F> = {
  send(message: ToCore): void
  listen(listener: (message: FromCore) => void): void
  /** The paths of files that were really dropped. Only these and picked ones can be imported. */
  admitDropped(files: F[]): Promise<string[]>
  shell(request: ShellRequest): Promise<{ value: unknown } | { error: Problem }>
}

type Pending = { resolve(value: unknown): void; reject(error: Error): void; options: CallOptions }

/** Typed calls over a pair of one-way message channels. */
export function createClient(send: (message: ToCore) => void) {
  const pending = new Map<string, Pending>()

  const call: Call = (method, request, options = {}) =>
    new Promise((resolve, reject) => {
      const id = crypto.randomUUID()
      pending.set(id, { resolve: resolve as Pending['resolve'], reject, options })
      send({ type: 'call', id, method, request })
      const cancel = () => send({ type: 'cancel', id })
      if (options.signal?.aborted) cancel()
      else options.signal?.addEventListener('abort', cancel, { once: true })
    })

  function receive(message: FromCore): void {
    if (message.type === 'broadcast') return
    const waiting = pending.get(message.id)
    if (message.type === 'event') {
      waiting?.options.onEvent?.(message.event)
      return
    }
    pending.delete(message.id)
    if (message.type === 'result') waiting?.resolve(message.value)
    else if (message.type === 'list') waiting?.resolve(JSON.parse(message.json))
    else waiting?.reject(fromProblem(message.error))
  }

  return { call, receive }
}
