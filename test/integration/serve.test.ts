import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { a2aClient } from '../support/a2a'
import { startAgent } from '../support/agent'
import { startCore } from '../support/core'
import { listen } from '../support/loopback'
import { SMALL } from '../support/scripted-ollama'
import { CLI, createWorkspace } from '../support/workspace'

test('after kill -9, `pincite serve` fails the task that was working, and the session goes on', async () => {
  const { env, ollama, dispose } = await createWorkspace({
    ollama: { models: [SMALL], reply: () => ({ end: 'hang' }) },
  })
  onTestFinished(dispose)
  async function serve(...flags) {
    const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json', ...flags], { env })
    onTestFinished(() => void child.kill('SIGKILL'))
    const [line] = await once(createInterface(child.stdout), 'line')
    const { url, token, error } = JSON.parse(line)
    return { child, token, error, client: a2aClient(url, token, '0.3') }
  }
  const first = await serve('--token', 'sesame')
  expect(first.token).toBe('sesame')
  const { value } = await first.client
    .stream('What is the rent?', { files: { 'a.txt': 'The rent is 900 euros.' } })
    .next()
  await expect.poll(() => ollama.chats().length, { timeout: 20_000 }).toBe(1)
  expect((await serve()).error.message).toBe('Another Pincite is already serving this library.')
  first.child.kill('SIGKILL')
  await once(first.child, 'exit')

  ollama.reply = () => 'The rent is 900 euros.'
  const { child, client, token } = await serve('--no-auth')
  expect(token).toBeNull()
  expect(await client.get(value.id)).toMatchObject({ state: 'failed', note: expect.stringContaining('stopped before') })
  expect((await client.send('What is the rent?', { session: value.session })).text).toBe('The rent is 900 euros. [1]')
  child.kill('SIGTERM')
  // On Windows, no signal can be caught.
  expect(await once(child, 'exit')).toEqual(process.platform === 'win32' ? [null, 'SIGTERM'] : [0, null])
})

test('the cards are public, and the rest needs the token, our own name and no other origin', async () => {
  const { url, token } = await startAgent()
  const card = async (name, headers = {}) => (await fetch(`${url}/.well-known/${name}.json`, { headers })).json()
  expect(await card('agent')).toMatchObject({ url: `${url}/`, authentication: { schemes: ['Bearer'] } })
  expect(await card('agent-card')).toMatchObject({ url: `${url}/`, securitySchemes: { bearer: { type: 'http' } } })
  expect((await card('agent-card', { 'a2a-version': '1.0' })).securitySchemes).toEqual({
    bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } },
  })

  const statusOf = (headers, body = '{"jsonrpc":"2.0","id":1,"method":"tasks/get","params":{"id":"x"}}') =>
    new Promise((resolve) =>
      request(
        url,
        {
          method: 'POST',
          agent: false,
          headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
        },
        async (response) => resolve([response.statusCode, JSON.parse((await response.toArray()).join('')).error.code]),
      ).end(body),
    )
  expect(await statusOf({})).toEqual([200, -32001])
  expect(await statusOf({}, '{"jsonrpc"')).toEqual([200, -32700])
  expect(await statusOf({}, '[]')).toEqual([200, -32600])
  expect(await statusOf({ 'a2a-version': '9.0' })).toEqual([200, -32009])
  expect(await statusOf({ authorization: 'Bearer wrong' })).toEqual([401, -32600])
  expect(await statusOf({ authorization: '' })).toEqual([401, -32600])
  expect(await statusOf({ host: 'page.example' })).toEqual([403, -32600])
  expect(await statusOf({ origin: 'http://localhost:1' })).toEqual([403, -32600])
  expect(await statusOf({ 'content-length': 2 ** 30 })).toEqual([413, -32600])
})

test('a taken port, an unknown collection, and no token beyond loopback are refused by name', async () => {
  const { call } = await startCore()
  const { server, close } = await listen(() => {})
  onTestFinished(close)
  await expect(call('agent.serve', { port: server.address().port })).rejects.toThrow(/Port \d+ is in use/)
  await expect(call('agent.serve', { collections: ['nope'] })).rejects.toThrow('no collection "nope"')
  await expect(call('agent.serve', { host: '0.0.0.0', token: null })).rejects.toThrow('Only an agent on loopback')
})
