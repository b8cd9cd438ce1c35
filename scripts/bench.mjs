import { provision } from '../test/support/provision/provision.mjs'
import { buildCore, buildWindow, fetchModels, install, node } from './steps.mjs'

install()
buildCore()
buildWindow()
fetchModels()
provision()
const args = ['--import', './test/support/typescript.mjs', 'test/bench/speed/main.mjs', ...process.argv.slice(2)]
process.exit(node(args, { stdio: 'inherit' }))
