import { buildCore, buildWindow, fetchModels, install, node } from './steps.mjs'

install()
buildCore()
buildWindow()
fetchModels()
process.exit(node(['scripts/packaging/installers.mjs', ...process.argv.slice(2)]))
