import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { realLlamaServer } from '../support/real-llama-server'
import { scriptedOpenai } from '../support/scripted-openai'
import { SAMPLE_PDF } from '../support/workspace'

const { llamaServer, gguf } = provisioned()
const QUESTION = 'What interest do late payments bear?'
const KEY = 'a-key-of-the-tests'

describe.skipIf(!llamaServer || !gguf)('with a real llama-server', () => {
  let server
  beforeAll(async () => {
    server = await realLlamaServer('--ctx-size', '4096', '--parallel', '2', '--api-key', KEY)
  })
  afterAll(() => server?.close())

  async function start(env = {}) {
    const core = await startCore({ env: { PINCITE_OPENAI_URL: server.url, PINCITE_OPENAI_KEY: KEY, ...env } })
    await core.add(SAMPLE_PDF)
    return core
  }

  test('its model states its window and size, and writes a cited answer', async () => {
    const { ask, call } = await start({ PINCITE_CHAT_MODEL: 'smollm2-135m' })
    expect((await call('status')).writer).toMatchObject({
      engine: 'openai',
      contextTokens: 2048,
      parameters: expect.closeTo(135e6, -7),
    })
    const answer = await ask(QUESTION)
    expect(answer).toMatchObject({ status: 'answered', mode: 'passages' })
    expect(answer.usage.promptTokens).toBeGreaterThan(50)
    expect(answer.citations.map(({ quote }) => quote).join()).toContain('Late payments')
  })

  test('a prompt beyond the window is refused, not cut', async () => {
    const { ask } = await start()
    await expect(ask(`${QUESTION} ${'7 '.repeat(3000)}`)).rejects.toMatchObject({ code: 'prompt_too_long' })
  })

  test.each([
    [{ PINCITE_OPENAI_KEY: 'wrong' }, /key/],
    [{ PINCITE_CHAT_MODEL: 'absent' }, /absent.*smollm2-135m/],
  ])('%o is explained', async (env, reason) => {
    await expect((await start(env)).ask(QUESTION)).rejects.toThrow(reason)
  })
})

describe('with a server that says nothing of its model', () => {
  async function start(reply) {
    const [server, core] = [await scriptedOpenai(reply), await startCore()]
    onTestFinished(server.close)
    await core.call('models.setServer', { engine: 'openai', address: server.url, key: KEY })
    await core.addFiles({ 'a.txt': 'The rent is 100 euros.' })
    return { ...core, server }
  }

  test('the model is taken for a capable one, and its reasoning stays out of the answer', async () => {
    const { ask, server } = await start(() => [{ reasoning: 'Hm.' }, { content: 'The rent is 100 euros. [L1]' }])
    expect(await ask('What is the rent?')).toMatchObject({
      answer: 'The rent is 100 euros. [1]',
      model: 'served',
      usage: { promptTokens: 120, outputTokens: 7 },
    })
    expect(server.chats[0].authorization).toBe(`Bearer ${KEY}`)
    expect(server.chats[0].body.messages.at(-1).content).toContain('L1: The rent')
  })

  test('an answer that breaks off, or a server that is gone, is an error', async () => {
    const { ask, server } = await start(() => [{ content: 'The rent is 10' }, 'hang up'])
    await expect(ask('What is the rent?')).rejects.toMatchObject({ code: 'model_failed' })
    server.close()
    await expect(ask('What is the rent?')).rejects.toMatchObject({ code: 'server_unreachable' })
  })

  test('the cells of a table are asked side by side, and keep their rows', async () => {
    const { addFiles, call, server } = await start(async (prompt) => {
      await vi.waitFor(() => expect(server.mostAtOnce).toBeGreaterThan(2), { timeout: 60_000 })
      return [{ content: /The rent is \d+ euros\./.exec(prompt)[0] }]
    })
    await addFiles({ 'b.txt': 'The rent is 200 euros.', 'c.txt': 'The rent is 300 euros.' })
    const { id } = await call('tables.open', { questions: ['What is the rent?'] })
    await call('tables.fill', { id })
    const { rows } = await call('tables.get', { id })
    expect(Object.fromEntries(rows.map(({ doc, cells }) => [doc, /\d00/.exec(cells[0].answer)[0]]))).toEqual({
      'a.txt': '100',
      'b.txt': '200',
      'c.txt': '300',
    })
  })

  test('no backup holds its key', async () => {
    const { call, folder } = await start(() => [])
    await call('data.backup', { path: join(folder, 'backup') })
    const files = readdirSync(join(folder, 'backup'), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    )
    expect(files.length).toBeGreaterThan(1)
    expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY))).toEqual([])
  })
})
