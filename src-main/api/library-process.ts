// The entry point of the process that holds a program's library.
import { serveCalls } from '../core/processes/serve-calls'

const receive = serveCalls((message) => process.connected && process.send?.(message))
process.on('message', receive).on('disconnect', () => receive({ type: 'close' }))
