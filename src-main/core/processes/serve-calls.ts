import { toProblem } from '../../contract/errors'
import type { FromCore, ToCore } from '../../contract/wire'
import { configFrom } from '../base/config'
import { logCrashes } from '../base/log'
import { createCore } from '../core'
import { guardSockets } from '../network/socket-guard'

const LONG_LIST = 200

export type ToCoreProcess = ToCore | { type: 'close' }

/** Makes this process a core that answers its parent. Returns the listener for the parent's messages. */
export function serveCalls(
  send: (message: FromCore) => void,
  options?: { staysOpen: boolean },
): (message: ToCoreProcess) => void {
  guardSockets()
  const config = configFrom(process.env)
  logCrashes(config.home, 'core')
  const core = createCore(config, (event) => send({ type: 'broadcast', event }), options)
  const running = new Map<string, AbortController>()

  return (message) => {
    if (message.type === 'close') return void core.close().finally(() => process.exit())
    const { id } = message
    if (message.type === 'cancel') return running.get(id)?.abort()
    const stopper = new AbortController()
    running.set(id, stopper)
    core
      // The core validates the request.
      .call(message.method, message.request as never, {
        signal: stopper.signal,
        onEvent: (event) => send({ type: 'event', id, event }),
      })
      .finally(() => running.delete(id))
      .then(
        (value) =>
          send(
            Array.isArray(value) && value.length > LONG_LIST
              ? { type: 'list', id, json: JSON.stringify(value) }
              : { type: 'result', id, value },
          ),
        (error) => send({ type: 'error', id, error: toProblem(error) }),
      )
  }
}
