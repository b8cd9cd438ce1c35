// The entry point of the built-in engine's process. It holds at most one model, and does one task at a time.

import { statSync } from 'node:fs'
import { toProblem } from '../../contract/errors'
import { traceOf } from '../base/log'
import { describeGguf } from '../models/llama/in-process/describe'
import { LoadedModel } from '../models/llama/in-process/loaded-model'
import { type Runtime, startRuntime } from '../models/llama/in-process/runtime'
import { timeMachine } from '../models/llama/in-process/time-machine'
import type { FromEngine, ToEngine } from '../models/llama/messages'
import { guardSockets } from '../network/socket-guard'

const send = (message: FromEngine) => process.connected && process.send?.(message)
const onProgress = () => void send({ type: 'progress' })

let started: Runtime | undefined
let loaded: { model: LoadedModel; stamp: string } | null = null
let stopper = new AbortController()

async function modelAt(runtime: Runtime, path: string): Promise<LoadedModel> {
  const stamp = `${path} ${statSync(path).mtimeMs}`
  if (loaded?.stamp === stamp) return loaded.model
  const earlier = loaded
  loaded = null
  await earlier?.model.dispose()
  loaded = { model: await LoadedModel.load(runtime, path, onProgress), stamp }
  return loaded.model
}

async function perform({ task, input }: Exclude<ToEngine, { task: 'stop' }>, signal: AbortSignal): Promise<unknown> {
  started ??= await startRuntime(process.argv[2] === 'gpu')
  if (started.gpu) send({ type: 'usingGpu' })
  if (task === 'describe') return describeGguf(started, input.path)
  if (task === 'time') return timeMachine(started)
  const model = await modelAt(started, input.path)
  if (task === 'load') return null
  return model.write(input, { signal, onProgress, onText: (text) => send({ type: 'text', text }) })
}

guardSockets()
// An orderly exit would wait for llama.cpp's threads.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
// Ctrl+C reaches every process of the terminal. The core stops this one in its own time.
process.on('SIGINT', () => {})
process.on('message', (message: ToEngine) => {
  if (message.task === 'stop') return stopper.abort()
  stopper = new AbortController()
  perform(message, stopper.signal).then(
    (output) => send({ type: 'output', output }),
    (error) => send({ type: 'error', error: toProblem(error), trace: traceOf(error) }),
  )
})
