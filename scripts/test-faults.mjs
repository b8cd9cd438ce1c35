// The long run of the fault tests. `npm test` has the short one.
import { buildCore, install, tool } from './steps.mjs'

install()
buildCore()
const env = { FAULT_KILLS: process.env.FAULT_KILLS ?? '1000' }
process.exit(tool('vitest', ['run', 'test/faults'], { stdio: 'inherit', env }))
