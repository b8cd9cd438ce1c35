import { expect, test } from 'vitest'
import { READ_JOB } from '../../src-main/core/ingest/jobs'
import { EMBED_JOB } from '../../src-main/core/models/onnx/jobs'
import { WorkerPool } from '../../src-main/core/workers/pool'
import { Silence } from '../../src-main/desktop/pulse'
import { pincite } from '../support/command'
import { startCore } from '../support/core'
import { CAPABLE } from '../support/scripted-ollama'

test.each([
  ['crashes', 'process.exit(9)', 60_000, /crashed/],
  ['hangs', 'for (;;);', 2000, /no progress/],
])('a reader that %s fails its file, and the next file gets another', async (_how, fault, stallMs, message) => {
  const { file } = await startCore()
  const script = `process.on('message', ({ input }) => { if (input.name === 'bad') ${fault}; process.send({ type: 'output', output: 'read' }) })`
  const pool = new WorkerPool(file('worker.cjs', script), stallMs)
  const read = (name) => pool.run(READ_JOB, { name }, { signal: new AbortController().signal })
  await expect(read('bad')).rejects.toThrow(message)
  expect(await read('good').finally(() => pool.close())).toBe('read')
})

test('a worker is used again, unless a file has left it large, and never for both files and models', async () => {
  const { file } = await startCore()
  const script = "process.on('message', ({ input }) => process.send({ type: 'output', output: process.pid, ...input }))"
  const pool = new WorkerPool(file('worker.cjs', script), 60_000)
  const pids = []
  for (const [job, memoryBytes] of [
    [READ_JOB, 1e8],
    [READ_JOB, 1e9],
    [READ_JOB, 1e8],
    [EMBED_JOB, 1e9],
    [EMBED_JOB, 1e9],
    [READ_JOB, 1e8],
  ])
    pids.push(await pool.run(job, { memoryBytes }, { signal: new AbortController().signal }))
  pool.close()
  expect(pids.map((pid) => pids.indexOf(pid))).toEqual([0, 0, 2, 3, 3, 5])
})

test.each([
  ['before its first word', () => new Promise(() => {})],
  ['in the middle of its answer', () => ({ text: 'The boiler', end: 'hang' })],
  ['while it drips empty chunks', () => ({ end: 'drip' })],
])('an Ollama that hangs %s fails the question, and the next is answered', async (_when, reply) => {
  const { addFiles, ask, ollama } = await startCore({
    ollama: { models: [CAPABLE] },
    config: { patienceMs: { worker: 60_000, model: 300 } },
  })
  await addFiles({ 'a.txt': 'The boiler is new.' })
  ollama.reply = () => {
    const hang = reply()
    // A server that is silent from the start is told from a slow one by its answering nothing else either.
    ollama.down = hang instanceof Promise
    return hang
  }
  await expect(ask('Is the boiler new?')).rejects.toThrow('Ollama has stopped responding')
  Object.assign(ollama, { down: false, reply: () => 'The boiler is new.' })
  expect((await ask('Is the boiler new?')).model).toBe(CAPABLE.name)
})

test.each([
  ['malformed', 'its reply was malformed'],
  ['endless', 'it wrote on past its limit'],
])('a reply that is %s fails the question, and nothing of it is printed', async (end, reason) => {
  const { addFiles, env } = await startCore({ ollama: { models: [CAPABLE], reply: () => ({ text: 'The', end }) } })
  await addFiles({ 'a.txt': 'The boiler is new.' })
  const { status, stdout, stderr } = await pincite(['ask', 'Is the boiler new?'], env)
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)])
  expect(stdout + stderr).not.toContain('title')
})

test('a download that repeats itself is given up', async () => {
  function pull(_name, send, response) {
    const timer = setInterval(() => send({ digest: 'a', total: 9, completed: 1 }), 5)
    response.on('close', () => clearInterval(timer))
  }
  const { call } = await startCore({ ollama: { pull }, config: { patienceMs: { worker: 60_000, model: 20 } } })
  await expect(call('models.pull', { name: 'small' })).rejects.toThrow('it made no progress')
})

test('a silent core is given half a minute, less after Stop, and far longer when it has said that it is busy', () => {
  function patience(busy, isStopped) {
    const silence = new Silence()
    silence.heard({ type: 'pulse', busy })
    if (isStopped) silence.hurry()
    let pulses = 0
    while (!silence.isTooLong()) pulses++
    return pulses
  }
  expect([patience(false, false), patience(false, true), patience(true, false), patience(true, true)]).toEqual([
    30, 5, 1200, 1200,
  ])
})
