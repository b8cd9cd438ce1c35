import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { listen } from './loopback.ts'
import { provisioned } from './provision/cache.mjs'

/** A real llama-server of the tests' own, on a free loopback port. */
export async function realLlamaServer(...flags) {
  const { llamaServer, gguf } = provisioned()
  const { host, close } = await listen(() => {})
  close()
  const args = ['--model', gguf, '--host', '127.0.0.1', '--port', host.split(':')[1], '--threads', '1', ...flags]
  const server = spawn(llamaServer, args, { stdio: 'ignore' })
  while (!(await fetch(`http://${host}/health`).catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error('llama-server did not start')
    await sleep(100)
  }
  return { url: `http://${host}/v1`, close: () => void server.kill() }
}
