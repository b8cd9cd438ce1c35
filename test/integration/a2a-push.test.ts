import { createHash } from 'node:crypto'
import { text } from 'node:stream/consumers'
import { createLocalJWKSet, jwtVerify } from 'jose'
import { expect, onTestFinished, test } from 'vitest'
import { webhookUrl } from '../../src-main/core/agent/webhooks'
import { ALL_DIALECTS, gist } from '../support/a2a'
import { startAgent } from '../support/agent'
import { listen } from '../support/loopback'

const ASKED = ['What is the rent?', { files: { 'lease.txt': 'The rent is 900 euros a month.' } }]

async function receiver({ echoes = true, statuses = [], location = '' } = {}) {
  const posts = []
  const { host, close } = await listen(async (request, response) => {
    if (request.method === 'GET')
      return response.end(echoes ? new URL(request.url, 'http://x').searchParams.get('validationToken') : 'hello')
    const body = await text(request)
    posts.push({ headers: request.headers, body, ...gist(JSON.parse(body)) })
    response.writeHead(statuses.shift() ?? 200, { location }).end()
  })
  onTestFinished(close)
  return {
    url: `http://${host}/hook`,
    posts,
    ended: () => expect.poll(() => posts.at(-1)?.state, { timeout: 20_000 }).toBe('completed'),
  }
}

test.each(ALL_DIALECTS)('a %s webhook gets each state in order and the answer, in its own dialect', async (version) => {
  const agent = await startAgent()
  const { url, posts, ended } = await receiver()
  const authentication = { scheme: 'Bearer', schemes: ['Bearer'], credentials: 'theirs' }
  const { id } = await agent
    .client(version)
    .send(ASKED[0], { ...ASKED[1], webhook: { url, token: 'mine', authentication } })
  await ended()
  expect(posts.flatMap(({ state }) => state ?? [])).toEqual(['submitted', 'working', 'completed'])
  const answer = posts.find((post) => post.text)
  expect(answer).toMatchObject({
    id,
    lines: { 1: ['The rent is 900 euros a month.'] },
    headers: { 'x-a2a-notification-token': 'mine' },
  })
  expect(answer.wire).toMatchObject(
    {
      '1.0': { artifactUpdate: { taskId: id } },
      '0.3': { kind: 'task' },
      '0.1': { artifacts: [{ parts: [{ type: 'text' }] }] },
    }[version],
  )
  if (version !== '0.1') return expect(answer.headers.authorization).toBe('Bearer theirs')
  const keys = createLocalJWKSet(await (await fetch(`${agent.url}/.well-known/jwks.json`)).json())
  const { payload } = await jwtVerify(answer.headers.authorization.slice('Bearer '.length), keys, { maxTokenAge: 300 })
  expect(payload.request_body_sha256).toBe(createHash('sha256').update(answer.body).digest('hex'))
})

test('a server error is retried, and a redirect is not followed', async () => {
  const elsewhere = await receiver()
  const { url, posts, ended } = await receiver({ statuses: [503, 200, 307], location: elsewhere.url })
  await (await startAgent()).client('0.3').send(ASKED[0], { ...ASKED[1], webhook: { url } })
  await ended()
  expect(posts.map(({ state }) => state)).toEqual(['submitted', 'submitted', 'working', 'completed'])
  expect(elsewhere.posts).toEqual([])
})

test('0.1 keeps a webhook only if it echoes the challenge', async () => {
  const { send, rpc } = (await startAgent()).client('0.1')
  const [deaf, good] = [await receiver({ echoes: false }), await receiver()]
  await expect(send(ASKED[0], { webhook: { url: deaf.url } })).rejects.toMatchObject({ code: -32602 })
  const { id } = await send(...ASKED)
  const set = ({ url }) => rpc('tasks/pushNotification/set', { id, pushNotificationConfig: { url, token: null } })
  await set(good)
  await expect(set(deaf)).rejects.toMatchObject({ code: -32602 })
  expect(await rpc('tasks/pushNotification/get', { id })).toEqual({ id, pushNotificationConfig: { url: good.url } })
  await send(ASKED[0], { id })
  await good.ended()
})

test('a webhook is on loopback or on a listed host', () => {
  const isAllowed = (url) => {
    try {
      return Boolean(webhookUrl(url, ['hooks.example.org']))
    } catch {
      return false
    }
  }
  const allowed = ['http://localhost:5000/a', 'http://[::1]/', 'https://HOOKS.example.org/x']
  const refused = [
    'http://example.org/',
    'http://hooks.example.org.test/',
    'http://localhost@example.org/',
    'http://192.0.2.1/',
    'file:///a',
    'hook',
  ]
  expect([...allowed, ...refused].filter(isAllowed)).toEqual(allowed)
})
