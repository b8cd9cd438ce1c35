// Installs the npm package outside the checkout, from its tarball and from git, with the Node that runs this script.
import { install, runningNode, tool } from './steps.mjs'

install()
const env = { TEST_NODE: runningNode, TEST_PATH: process.env.PATH, TEST_FOLDER: 'test/tarball' }
process.exit(tool('vitest', ['run', ...process.argv.slice(2)], { stdio: 'inherit', env }))
