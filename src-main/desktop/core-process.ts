// The entry point of the utility process that runs the core, so that the window never waits on its work.
import { toProblem } from '../contract/errors'
import type { FromCore, ToCore } from '../contract/wire'
import { configFrom } from '../core/config'
import { createCore } from '../core/core'
import { guardSockets } from '../core/models/socket-guard'

const send = (message: FromCore) => process.parentPort.postMessage(message)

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
      (value) => send({ type: 'result', id, value }),
      (error) => send({ type: 'error', id, error: toProblem(error) }),
    )
})
