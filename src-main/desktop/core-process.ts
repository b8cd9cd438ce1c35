// The entry point of the utility process that runs the core, so that the window never waits on its work.
import type { FromCore } from '../contract/wire'
import { onLongWork } from '../core/core'
import { serveCalls } from '../core/processes/serve-calls'
import { PULSE_MS, type Pulse } from './pulse'

const send = (message: FromCore | Pulse) => process.parentPort.postMessage(message)

let isBusy = false
function pulse(busy: boolean): void {
  if (!busy || !isBusy) send({ type: 'pulse', busy })
  isBusy = busy
}
setInterval(pulse, PULSE_MS, false)
onLongWork(pulse)

const receive = serveCalls(send, { staysOpen: true })
process.parentPort.on('message', ({ data }) => receive(data))
