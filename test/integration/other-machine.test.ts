import { expect, test, vi } from 'vitest'
import { startCore } from '../support/core'
import { SMALL, scriptedOllama } from '../support/scripted-ollama'

// The test's own second server plays the other machine, by not being taken for this one.
vi.mock('../../src-main/core/models/addresses', async (original) => ({
  ...(await original()),
  isLoopback: () => false,
}))

test('text goes to another machine only once it is chosen, and then every answer says so', async () => {
  const other = await scriptedOllama({ models: [SMALL], reply: () => 'The rent is 100.' })
  const { addFiles, ask, call } = await startCore({ env: { OLLAMA_HOST: other.host } })
  await addFiles({ 'a.txt': 'The rent is 100.' })
  expect((await ask('What is the rent?')).mode).toBe('quote')
  expect(other.requests).toEqual([])

  await call('models.setServer', { address: other.host })
  expect((await ask('What is the rent?')).notices).toEqual([
    `The question and its source lines were sent to http://${other.host}.`,
  ])
  expect((await call('status')).ollama).toMatchObject({ remote: true, reachable: true })
  other.close()
})
