#!/usr/bin/env node
// The `pincite` command. It leaves the core unloaded at first, because it may have been started by too old a Node.
import { spawn } from 'node:child_process'
import { nodeProgram } from '../core/base/node-program'

// Electron's archive support uses what Node has deprecated, which is nothing for a user to read.
if (process.versions.electron) process.noDeprecation = true

function fail({ message }: Error): never {
  console.error(`pincite: ${message}`)
  process.exit(1)
}

function continueUnder(program: string): void {
  const child = spawn(program, process.argv.slice(1), { stdio: 'inherit' })
  // On Windows the child hears Ctrl+C by itself, and `kill` would end it before it has saved.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.platform === 'win32' || child.kill(signal))
  child.on('exit', (status) => process.exit(status ?? 1)).on('error', fail)
}

const program = await Promise.resolve().then(nodeProgram).catch(fail)
if (program === process.execPath) await (await import('./main')).main(process.argv)
else continueUnder(program)
