import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { listen } from './loopback.ts'
import { provisioned } from './provision/cache.mjs'

export const REAL_MODEL = 'smollm2:135m'

/** A real Ollama of the tests' own, on a free loopback port and with its cloud features off. */
export async function realOllama() {
  const { program, models } = provisioned().ollama
  const { host, close } = await listen(() => {})
  close()
  const env = { ...process.env, OLLAMA_HOST: host, OLLAMA_MODELS: models, OLLAMA_NO_CLOUD: '1' }
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' })
  while (!(await fetch(`http://${host}/api/tags`).catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error('Ollama did not start')
    await sleep(100)
  }
  return { host, close: () => void server.kill() }
}
