// The entry point of the utility process that runs the core, so that the window never waits on its work.
import { toProblem } from '../contract/errors'
import type { FromCore, ToCore } from '../contract/wire'
import { configFrom } from '../core/config'
import { createCore, onLongWork } from '../core/core'
import { guardSockets } from '../core/models/socket-guard'
import { PULSE_MS, type Pulse } from './pulse'

const LONG_LIST = 200

const send = (message: FromCore | Pulse) => process.parentPort.postMessage(message)

let isBusy = false
function pulse(busy: boolean): void {
  if (!busy || !isBusy) send({ type: 'pulse', busy })
  isBusy = busy
}
setInterval(pulse, PULSE_MS, false)
onLongWork(() => pulse(true))

guardSockets()
const core = createCore(configFrom(process.env), (event) => send({ type: 'broadcast', event }))
const running = new Map<string, AbortController>()

process.parentPort.on('message', ({ data: message }: { data: ToCore | { type: 'close' } }) => {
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
})
