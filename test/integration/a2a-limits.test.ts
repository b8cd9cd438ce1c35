import { request } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { ALL_DIALECTS } from '../support/a2a'
import { startAgent } from '../support/agent'

test('stalled uploads hold up no other large request', async () => {
  const { url, token, client } = await startAgent()
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'content-length': 5e6 }
  for (let i = 0; i < 4; i++) {
    const stalled = request(url, { method: 'POST', headers }).on('error', () => {})
    onTestFinished(() => void stalled.destroy())
    await new Promise((sent) => stalled.write('{"jsonrpc":', sent))
  }
  const files = { 'lease.txt': `The rent is 900 euros.${'\n'.repeat(1_200_000)}` }
  expect((await client('1.0').send('What is the rent?', { files })).text).toContain('900')
})

test.each(ALL_DIALECTS)('in A2A %s, metadata is limited wherever it stands, and files are not', async (version) => {
  const agent = await startAgent()
  const { rpc, paramsOf, dialect } = agent.client(version)
  function send(change) {
    const params = paramsOf('What is the rent?', { files: { 'a.txt': `The rent is 900.${'\n'.repeat(600_000)}` } })
    change(params)
    return rpc(dialect.names.send, params)
  }
  const metadata = { raw: 'x'.repeat(600_000) }
  for (const holder of [(params) => params, ({ message }) => message, ({ message }) => message.parts[0]])
    await expect(send((params) => Object.assign(holder(params), { metadata }))).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining('500 kB'),
    })
  expect(await agent.call('agent.tasks')).toEqual([])
  await send(({ message }) => Object.assign(message, { metadata: { note: 'x'.repeat(50_000) } }))
  expect(await agent.call('agent.tasks')).toMatchObject([{ state: 'completed' }])
})
