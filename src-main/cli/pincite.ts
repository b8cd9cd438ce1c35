#!/usr/bin/env node
// The `pincite` command. It imports nothing of ours up front, because it may have been started by too old a Node.
import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const OLDEST_NODE = 22

function continueUnderOwnNode(): void {
  const require = createRequire(import.meta.url)
  const manifest = require.resolve('node/package.json')
  const child = spawn(join(dirname(manifest), require(manifest).bin.node), process.argv.slice(1), { stdio: 'inherit' })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal))
  child.on('exit', (status) => process.exit(status ?? 1))
  child.on('error', (error) => {
    console.error(`pincite needs Node ${OLDEST_NODE} or later, and its own copy did not start: ${error.message}`)
    process.exit(1)
  })
}

if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) continueUnderOwnNode()
else await (await import('./main')).main(process.argv)
