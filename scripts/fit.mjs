// Fits the checker's weights on labelled sets, and reports on the part of them that was left out.
import { resolve } from 'node:path'
import { buildCore, install, node, orExit, say } from './steps.mjs'

const [data] = process.argv.slice(2)
if (!data) {
  say('usage: npm run fit -- DATA, the folder of the sets that test/bench/README.md describes')
  process.exit(2)
}
install()
buildCore()
for (const task of ['fit', 'report']) {
  const script = ['--import', './test/support/typescript.mjs', 'test/bench/checker/main.mjs']
  orExit(node([...script, task, resolve(process.env.INIT_CWD ?? '.', data)], { stdio: 'inherit' }))
}
