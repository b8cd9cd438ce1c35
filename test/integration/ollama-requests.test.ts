import { expect, test, vi } from 'vitest'
import { startCore } from '../support/core'
import { CAPABLE } from '../support/scripted-ollama'

// Newer versions of Ollama than the real suite's depend on these.

const RENT = 'The rent is 100 euros.'

async function start(script = {}) {
  const core = await startCore({ ollama: { models: [CAPABLE], reply: () => RENT, ...script } })
  await core.addFiles({ 'a.txt': RENT })
  return core
}

test('a model is loaded with the settings that it is asked with, and nothing counts against repeating', async () => {
  const { call, ollama } = await start()
  await call('models.measure', { name: CAPABLE.name })
  const loading = () => ollama.requests.find(({ path }) => path === '/api/generate')
  await vi.waitFor(() => expect(loading()).toBeDefined())
  const [{ body: chat }, { body: load }] = [ollama.chats()[0], loading()]
  expect([load.shift, load.options.num_ctx]).toEqual([false, chat.options.num_ctx])
  expect(chat).toMatchObject({ shift: false, think: false, options: { presence_penalty: 0, repeat_penalty: 1 } })
})

test('thoughts that end in a lone closing tag are not the answer, and are not streamed a second time', async () => {
  const { ask } = await start({ reply: () => `Perhaps the rent is 900.\n</think>\n\n${RENT}` })
  expect((await ask('What is the rent?')).answer).toBe(`${RENT} [1]`)
  const events = []
  await ask('How much is the rent?', {}, { onEvent: (event) => events.push(event) })
  expect(JSON.stringify(events)).not.toContain('Perhaps')
})

test('gpt-oss is given a level of thinking, and one that only thinks is an error', async () => {
  const { ask, ollama } = await start({
    models: [{ name: 'gpt-oss:20b', parameters: 2e10 }],
    reply: () => ({ end: 'length' }),
  })
  await expect(ask('What is the rent?')).rejects.toThrow(/thinking/)
  expect(ollama.chats()[0].body.think).toBe('low')
})

test.each([
  ['0.17.5', CAPABLE.name],
  ['0.17.6', `${CAPABLE.name}:local`],
  ['0.33.0', `${CAPABLE.name}:local`],
])('Ollama %s is asked for %s', async (version, name) => {
  const { ask, ollama } = await start({ version })
  await ask('What is the rent?')
  expect(ollama.chats()[0].body.model).toBe(name)
})
