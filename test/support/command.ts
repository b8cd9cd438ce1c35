import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { CLI } from './workspace.ts'

/** Runs a program to its end, or kills it outright after `killAfterMs`. `json()` gives the whole lines that it printed. */
export async function runProgram([program, ...args], env, { input = '', killAfterMs, cwd } = {}) {
  const started = performance.now()
  const child = spawn(program, args, { env, cwd })
  const output = { stdout: '', stderr: '' }
  for (const name of Object.keys(output))
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  child.stdin.on('error', () => {}).end(input)
  const timer = killAfterMs && setTimeout(() => child.kill('SIGKILL'), killAfterMs)
  const [status, signal] = await once(child, 'close')
  clearTimeout(timer)
  const json = () =>
    output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
  return { status, wasKilled: signal === 'SIGKILL', ms: performance.now() - started, ...output, json }
}

export const pincite = (args, env, options) => runProgram([process.execPath, CLI, ...args], env, options)
