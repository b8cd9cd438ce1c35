import { expect, test, vi } from 'vitest'
import { startCore } from '../support/core'
import { SMALL, scriptedOllama } from '../support/scripted-ollama'
import { scriptedOpenai } from '../support/scripted-openai'

// The test's own second server plays the other machine, by not being taken for this one.
vi.mock('../../src-main/core/network/addresses', async (original) => ({
  ...(await original()),
  isLoopback: () => false,
}))

test('text goes to another machine only once it is chosen, and then every answer says so', async () => {
  const other = await scriptedOllama({ models: [SMALL], reply: () => 'The rent is 100.' })
  const { addFiles, ask, call } = await startCore({ env: { OLLAMA_HOST: other.host } })
  await addFiles({ 'a.txt': 'The rent is 100.' })
  expect((await ask('What is the rent?')).mode).toBe('quote')
  expect(other.requests).toEqual([])

  await call('models.setServer', { engine: 'ollama', address: other.host })
  expect((await ask('What is the rent?')).notices).toEqual([
    `The question and its source lines were sent to http://${other.host}.`,
  ])
  expect((await call('status')).servers).toMatchObject([{ remote: true, reachable: true }])
  other.close()
})

test('the same holds for an OpenAI-compatible server, until it is disconnected', async () => {
  const other = await scriptedOpenai(() => [{ content: 'The rent is 100.' }])
  const { addFiles, ask, call, reopen } = await startCore({ env: { PINCITE_OPENAI_URL: other.url } })
  await addFiles({ 'a.txt': 'The rent is 100.' })
  await expect(ask('What is the rent?')).rejects.toMatchObject({ code: 'network_refused' })
  expect(other.chats).toEqual([])

  await call('models.setServer', { engine: 'openai', address: other.url })
  await reopen({ PINCITE_OPENAI_URL: '' })
  expect((await ask('What is the rent?')).notices).toEqual([
    `The question and its source lines were sent to ${other.url}.`,
  ])
  await call('models.setServer', { engine: 'openai', address: null })
  expect([(await ask('What is the rent?')).mode, other.chats.length]).toEqual(['quote', 1])
  other.close()
})
