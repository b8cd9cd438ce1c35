// Fits weights on labelled sets, and reports on the part of them that was left out.
import { resolve } from 'node:path'
import { buildCore, install, node, orExit, say, tool } from './steps.mjs'

const RUNS = {
  checker: [
    ['test/bench/checker/main.mjs', 'fit'],
    ['test/bench/checker/main.mjs', 'report'],
  ],
  lines: [['test/bench/lines/main.mjs']],
}

const [data, only] = process.argv.slice(2)
if (!data || (only && !RUNS[only])) {
  say('usage: npm run fit -- DATA [checker|lines], where DATA holds the sets that test/bench/README.md describes')
  process.exit(2)
}
install()
buildCore()
for (const script of only ? RUNS[only] : Object.values(RUNS).flat()) {
  const folder = resolve(process.env.INIT_CWD ?? '.', data)
  orExit(node(['--import', './test/support/typescript.mjs', ...script, folder], { stdio: 'inherit' }))
}
orExit(tool('@biomejs/biome', ['format', '--write', 'src-main/core/search/line-weights.ts']))
