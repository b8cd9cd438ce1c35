import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { REAL_MODEL, realOllama } from '../support/real-ollama'
import { SAMPLE_PDF } from '../support/workspace'

const QUESTION = 'What interest do late payments bear?'

// The model is far too small to be relied on, so these check the wiring and not its wisdom.
describe.skipIf(!provisioned().ollama)('with a real Ollama', () => {
  let ollama
  beforeAll(async () => {
    ollama = await realOllama()
  })
  afterAll(() => ollama?.close())

  async function start(env = {}) {
    const core = await startCore({ env: { OLLAMA_HOST: ollama.host, ...env } })
    await core.add(SAMPLE_PDF)
    return core
  }

  test('the installed model is picked, streams its answer, and the answer is cited', async () => {
    const { ask } = await start()
    let streamed = ''
    const onEvent = (event) => {
      streamed += event.text ?? ''
    }
    const answer = await ask(QUESTION, {}, { onEvent })
    expect(streamed).toMatch(/\w/)
    expect(answer).toMatchObject({ status: 'answered', model: REAL_MODEL })
    expect(answer.usage.promptTokens).toBeGreaterThan(50)
    expect(answer.citations.map(({ quote }) => quote).join()).toContain('Late payments')
  })

  test('it can be stopped', async () => {
    const { ask } = await start()
    const stopper = new AbortController()
    const onEvent = (event) => event.step === 'answer' && stopper.abort()
    expect((await ask(QUESTION, {}, { signal: stopper.signal, onEvent })).notices).toEqual([
      expect.stringMatching(/^Stopped/),
    ])
  })

  test('a prompt beyond the window is refused, not cut', async () => {
    const { ask } = await start()
    await expect(ask(`${QUESTION} ${'7 '.repeat(6000)}`)).rejects.toMatchObject({ code: 'prompt_too_long' })
  })

  test('a model that is not installed is named', async () => {
    const { ask } = await start({ PINCITE_CHAT_MODEL: 'absent:1b' })
    await expect(ask(QUESTION)).rejects.toThrow('ollama pull absent:1b')
  })

  test('a chat model is not accepted as an embedder', async () => {
    const { call } = await start({ PINCITE_EMBED_MODEL: REAL_MODEL })
    await expect(call('library.index')).rejects.toThrow('not an embedding model')
  })
})
