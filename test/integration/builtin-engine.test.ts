import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { configFrom } from '../../src-main/core/base/config'
import { LlamaEngine } from '../../src-main/core/models/llama/engine'
import { pincite } from '../support/command'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { scriptedHub } from '../support/scripted-hub'
import { CAPABLE } from '../support/scripted-ollama'
import { createWorkspace, SAMPLE_PDF } from '../support/workspace'

const { gguf } = provisioned()
const NAME = 'smollm2-135m'
const QUESTION = 'What interest do late payments bear?'

const enginesOfOurs = () =>
  execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => Number(row[1]) === process.pid && row.join(' ').includes('engine-process'))
    .map(([pid]) => Number(pid))

async function start(options = {}) {
  const core = await startCore({ ...options, env: { PINCITE_CHAT_MODEL: gguf, ...options.env } })
  await core.add(SAMPLE_PDF)
  return core
}

// The model is far too small to be relied on, so these check the wiring and not its wisdom.
describe.skipIf(!gguf)('the built-in engine', () => {
  test('with no Ollama, a GGUF file writes a cited answer about an attached file', async () => {
    const { env, dispose } = await createWorkspace({ env: { PINCITE_CHAT_MODEL: gguf } })
    onTestFinished(dispose)
    const run = await pincite(['--json', 'ask', '--attach', SAMPLE_PDF, QUESTION], env)
    const [answer] = run.json()
    expect(answer, run.stderr).toMatchObject({ status: 'answered', mode: 'passages', model: NAME })
    expect(answer.usage.outputTokens).toBeGreaterThan(3)
    expect(answer.citations.map(({ quote }) => quote).join()).toContain('Late payments')
  })

  test('the model states its size and window, and a prompt beyond that is refused, not cut', async () => {
    const { call, ask } = await start()
    expect((await call('status')).writer).toMatchObject({
      engine: 'builtin',
      parameters: expect.closeTo(135e6, -7),
      contextTokens: 4096,
    })
    await expect(ask(`${QUESTION} ${'7 '.repeat(6000)}`)).rejects.toMatchObject({ code: 'prompt_too_long' })
  })

  test('it can be stopped, and then answers again', async () => {
    const { ask } = await start()
    const stopper = new AbortController()
    const onEvent = (event) => event.text && stopper.abort()
    expect((await ask(QUESTION, {}, { signal: stopper.signal, onEvent })).notices).toContainEqual(
      expect.stringMatching(/^Stopped/),
    )
    expect(await ask(QUESTION)).toMatchObject({ status: 'answered', model: NAME })
  })

  test('a shared prefix is read once, and a schema holds the text to its form', async () => {
    const { env, dispose } = await createWorkspace()
    const engine = new LlamaEngine(configFrom(env))
    onTestFinished(() => engine.unload().then(dispose))
    async function write(question, schema) {
      let text = ''
      const messages = [{ role: 'user', content: `${'The heron waits by the river. '.repeat(30)}${question}` }]
      const input = { path: gguf, contextTokens: 2048, messages, maxTokens: 30, schema }
      const onText = (piece) => {
        text += piece
      }
      return { ...(await engine.run('write', input, { signal: new AbortController().signal, onText })), text }
    }
    expect((await write('Who waits?')).timed.tokens).toBeGreaterThan(200)
    const second = await write('Where?', { type: 'object', properties: { place: { enum: ['river', 'sea'] } } })
    expect(second.timed.tokens).toBeLessThan(30)
    expect(JSON.parse(second.text)).toEqual({ place: expect.stringMatching(/^(?:river|sea)$/) })
  })

  test.skipIf(process.platform === 'win32')('a crash is reported, and an idle engine ends', async () => {
    const { ask } = await start({ config: { idleMs: { engine: 2000, encoder: 2000 } } })
    const onEvent = (event) => {
      for (const pid of event.text ? enginesOfOurs() : []) process.kill(pid, 'SIGKILL')
    }
    await expect(ask(QUESTION, {}, { onEvent })).rejects.toMatchObject({ code: 'model_failed' })
    expect((await ask(QUESTION)).model).toBe(NAME)
    await vi.waitFor(() => expect(enginesOfOurs()).toEqual([]), { timeout: 60_000, interval: 200 })
  })

  test('an imported model is picked, unless Ollama has a suitable one', async () => {
    const { call, ollama } = await start({ env: { PINCITE_CHAT_MODEL: '' } })
    const picked = async () => (await call('status')).models.chat
    expect(await call('models.import', { path: gguf })).toEqual({ names: [NAME] })
    expect(await picked()).toBe(NAME)
    Object.assign(ollama, { down: false, models: [{ name: 'tiny:270m', parameters: 27e7 }] })
    expect(await picked()).toBe(NAME)
    ollama.models.push(CAPABLE)
    expect(await picked()).toBe(CAPABLE.name)
  })

  test('a file that is cut or is no model is refused by name, and the one before it goes on working', async () => {
    const { call, ask, file, folder } = await start({ env: { PINCITE_CHAT_MODEL: '' } })
    await call('models.import', { path: gguf })
    const whole = readFileSync(gguf)
    for (const [bytes, reason] of [
      [whole.subarray(0, whole.length / 2), /is incomplete/],
      [whole.subarray(0, whole.length - 1000), /cannot be loaded|is incomplete/],
      [whole.subarray(0, 5000), /not a GGUF/],
      ['words', /not a GGUF/],
    ]) {
      const path = file(`${NAME}.gguf`, bytes)
      await expect(call('models.import', { path })).rejects.toThrow(reason)
      await expect(call('models.choose', { chat: path })).rejects.toThrow(reason)
    }
    await expect(call('models.choose', { chat: join(folder, 'absent.gguf') })).rejects.toThrow('absent.gguf')
    expect((await ask(QUESTION)).model).toBe(NAME)
  })

  test('one command times the machine, and downloads and chooses the recommended model, from a mirror', async () => {
    const weights = readFileSync(gguf)
    const hub = await scriptedHub((path) => path.endsWith('.gguf') && weights)
    const { env, dispose } = await createWorkspace({ env: { HF_ENDPOINT: hub.url } })
    onTestFinished(() => [hub.close(), dispose()])
    const run = async (...args) => (await pincite(['--json', ...args], env)).json()[0]
    hub.faults = ['cut']
    const { names } = await run('models', 'download', 'chat')
    expect(await run('status')).toMatchObject({
      machine: { isTimed: true },
      models: { chat: names[0] },
      recommendedDownload: { name: names[0] },
    })
    expect(await run('ask', '--attach', SAMPLE_PDF, QUESTION)).toMatchObject({ mode: 'passages', model: names[0] })
  })
})
