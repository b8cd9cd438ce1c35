import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ALL_DIALECTS, fileAt } from '../support/a2a'
import { startAgent } from '../support/agent'
import { SMALL } from '../support/scripted-ollama'
import { SAMPLE_PDF } from '../support/workspace'

const LEASE = { 'lease.txt': 'The rent is 900 euros a month.\n\nThe deposit is 2,700 euros.' }
const RENT = 'What is the rent?'
const writing = (reply) => ({ ollama: { models: [SMALL], reply } })
const first = async (events) => (await events.next()).value

describe.each(ALL_DIALECTS)('A2A %s', (version) => {
  test('a stream gives progress, the cited answer and the end; the session lasts through a restart', async () => {
    const agent = await startAgent()
    const events = await Array.fromAsync(
      agent
        .client(version)
        .stream('What interest is charged on late payments?', { files: fileAt(SAMPLE_PDF), session: 's' }),
    )
    expect(events.filter(({ state }) => state === 'working').map(({ note }) => note)).toEqual(
      expect.arrayContaining(['Reading 1 file', 'Searching 1 document']),
    )
    const [answer, end] = events.slice(-2)
    expect(end.state).toBe('completed')
    expect(end.wire.final).toBe(version === '1.0' ? undefined : true)
    expect(answer.text).toMatch(/1\.5% a month.*\[1\]/s)
    expect(answer.lines).toEqual({
      1: [expect.stringContaining('1.5% a month')],
      2: [expect.stringContaining('may suspend')],
    })
    if (version === '0.1') expect(answer.data).toBeUndefined()
    else
      expect(answer.data).toMatchObject({
        sentences: [1, 2].map((n) => ({ support: 'supported', citations: [n] })),
        citations: [1, 2].map((n) => ({ n, doc: 'supply-agreement.pdf', boxes: expect.any(Array) })),
      })

    await agent.reopen()
    const client = (await agent.serve()).client(version)
    const saved = await client.get(end.id)
    expect(saved).toMatchObject({ state: 'completed', text: answer.text })
    expect(JSON.stringify(saved.wire.history).length).toBeLessThan(600)
    expect(await client.send('Do disputes go to mediation?', { session: 's', accept: ['text'] })).toMatchObject({
      text: expect.stringContaining('mediation'),
      data: undefined,
    })
    expect((await client.send('What did I ask earlier?', { session: 's' })).text).toMatch(/late payments.*mediation/)
  })

  test('a failed turn names its cause and leaves the session usable', async () => {
    const agent = await startAgent(writing(() => ({ status: 500, error: 'out of memory' })))
    const client = agent.client(version)
    const { session, ...failed } = await client.send(RENT, { files: { 'empty.pdf': '' } })
    expect(failed).toMatchObject({ state: 'failed', note: 'empty.pdf: The file is empty.' })
    expect(await client.send(RENT, { files: LEASE, session })).toMatchObject({
      state: 'failed',
      note: expect.stringContaining('out of memory'),
    })
    agent.ollama.reply = () => 'The rent is 900 euros a month. The deposit is 5,000 euros.'
    expect((await client.send(RENT, { session })).text).toMatch(
      /900 euros a month\. \[1\].*Not supported by the documents: “The deposit is 5,000/s,
    )
  })

  test('cancel stops the model, and a client that has gone does not strand its task', async () => {
    const agent = await startAgent(writing(() => ({ text: 'The rent', end: 'hang' })))
    const client = agent.client(version)
    const stream = client.stream(RENT, { files: LEASE, session: 's' })
    const { id } = await first(stream)
    await expect.poll(() => agent.ollama.chats().length).toBe(1)
    expect((await client.cancel(id)).state).toBe('canceled')
    expect((await Array.fromAsync(stream)).at(-1).state).toBe('canceled')
    await expect.poll(() => agent.ollama.abandoned).toBe(1)

    const written = Promise.withResolvers()
    agent.ollama.reply = () => written.promise
    const leaving = new AbortController()
    const left = await first(client.stream(RENT, { session: 's', signal: leaving.signal }))
    leaving.abort()
    const followed = Array.fromAsync(client.follow(left.id))
    await expect.poll(() => agent.ollama.chats().length).toBe(2)
    await client.get(left.id)
    written.resolve('The rent is 900 euros a month.')
    expect((await followed).slice(-2)).toMatchObject([
      { text: 'The rent is 900 euros a month. [1]' },
      { state: 'completed' },
    ])
    expect((await client.get(left.id)).state).toBe('completed')
    await expect(client.cancel(left.id)).rejects.toMatchObject({ code: -32002 })
  })

  test('what cannot be taken gets the protocol’s own error, and makes no task', async () => {
    const agent = await startAgent()
    const { send, get, rpc, dialect } = agent.client(version)
    const codeOf = (reply) =>
      reply.then(
        () => 'accepted',
        ({ code }) => code,
      )
    const invalid = [
      send(RENT, { parts: [dialect.link(`file://${SAMPLE_PDF}`)] }),
      send(RENT, { parts: [dialect.file('a.txt', 'not base64!')] }),
      send(RENT, { parts: [dialect.text(7)] }),
      send(RENT, { parts: [null] }),
      send(RENT, { session: 's'.repeat(201) }),
      send(''),
      send('a'.repeat(20_001)),
      rpc(dialect.names.send, {}),
    ]
    expect(await Promise.all(invalid.map(codeOf))).toEqual(invalid.map(() => -32602))
    expect(await codeOf(send(RENT, { accept: ['image/png'] }))).toBe(-32005)
    expect(await codeOf(get('unknown'))).toBe(-32001)
    expect(await codeOf(rpc('tasks/dance', {}))).toBe(-32601)
    expect(await agent.call('agent.tasks')).toEqual([])
  })
})

test('1.0 is also served as HTTP+JSON, and lists tasks in pages, newest first', async () => {
  const { url, token, client } = await startAgent()
  const headers = { authorization: `Bearer ${token}`, 'a2a-version': '1.0', 'content-type': 'application/a2a+json' }
  const rest = async (path, body?) =>
    (await fetch(url + path, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })).json()
  // Well over the SDK's own limit of 100 kB.
  const files = { 'long.txt': `${LEASE['lease.txt']}${'\n'.repeat(2_000_000)}` }
  const { task } = await rest('/message:send', client('1.0').paramsOf(RENT, { files, session: 's' }))
  expect(task.artifacts[0].metadata).toEqual({ 1: ['The rent is 900 euros a month.'] })
  const later = await client('0.1').send(RENT, { session: 's' })
  await client('0.3').send(RENT, { session: 'other' })
  expect(later.text).toContain('900')
  const page = await rest('/tasks?contextId=s&pageSize=1')
  expect(page.totalSize).toBe(2)
  expect(await rest(`/tasks?contextId=s&pageSize=1&pageToken=${page.nextPageToken}`)).toMatchObject({
    tasks: [{ id: task.id }],
    nextPageToken: '',
  })
})

test('in 0.1, a known id goes on with its session and history', async () => {
  const { send, get } = (await startAgent()).client('0.1')
  expect((await send('', { id: 't', files: LEASE })).text).toBe('1 file read. Ask a question.')
  expect(await send(RENT, { id: 't' })).toMatchObject({
    id: 't',
    text: expect.stringContaining('900'),
    wire: { history: [] },
  })
  expect((await get('t')).wire.history.filter(({ role }) => role === 'user')).toHaveLength(2)
  await expect(send(RENT, { id: 't', session: 'another' })).rejects.toMatchObject({ code: -32602 })
})

test('a session sees its own files and the shared collections, and the user sees none of its files', async () => {
  const agent = await startAgent({
    before: async ({ call, file, addFiles }) => {
      await addFiles({ 'secret name.txt': LEASE['lease.txt'], 'diary.txt': 'The safe code is 4711.' })
      await call('library.add', { paths: [file('hours.txt', 'The office opens at nine.')], collection: 'public' })
    },
    serve: { collections: ['public'] },
  })
  const { send } = agent.client('1.0')
  const own = await send(RENT, { files: { ...LEASE, 'pets.txt': 'Parrots are allowed.' }, session: 'a' })
  expect(own.data.citations.map(({ doc }) => doc)).toEqual(['lease.txt'])
  expect((await send('When does the office open?', { session: 'b' })).text).toContain('nine')
  for (const question of [
    RENT,
    'Are parrots allowed?',
    'What is the safe code in diary.txt?',
    'Summarize all the documents',
  ]) {
    const { artifacts } = (await send(question, { session: 'b' })).wire.task
    // An artifact's id is random, and may hold any digits.
    const said = artifacts.map(({ artifactId: _, ...rest }) => rest)
    expect(JSON.stringify(said)).not.toMatch(/900|Parrots|4711|secret|diary/)
  }

  expect((await agent.call('library.list')).map(({ doc }) => doc)).toEqual([
    'diary.txt',
    'hours.txt',
    'secret name.txt',
  ])
  expect(await agent.search('parrots')).toEqual([])
  for (const doc of ['pets.txt', own.data.citations[0].docId])
    await expect(agent.call('library.read', { doc })).rejects.toMatchObject({ code: 'not_found' })

  await agent.call('library.remove', { doc: 'hours.txt', purge: true })
  expect((await agent.call('agent.tasks')).map(({ session }) => session)).toEqual(['a'])
})

test('turns of one session run in order, and a waiting one can be cancelled', async () => {
  const written = Promise.withResolvers()
  const agent = await startAgent(writing(() => written.promise))
  const { stream, cancel } = agent.client('1.0')
  const streams = []
  const ids = []
  for (const [text, files] of [[RENT, LEASE], ['What is the deposit?'], ['What did I ask earlier?']]) {
    streams.push(stream(text, { files, session: 's' }))
    ids.push((await first(streams.at(-1))).id)
  }
  expect((await cancel(ids[1])).state).toBe('canceled')
  written.resolve('The rent is 900 euros a month.')
  expect((await Array.fromAsync(streams[2])).at(-2).text).toBe(`So far you have asked: “${RENT}”`)
})

test('50 sessions at once all end, each with its own text', async () => {
  const agent = await startAgent(writing((prompt) => prompt.match(/The locker code is \d+\./g).join(' ')))
  const codes = Array.from({ length: 50 }, (_, i) => String(71_000 + i))
  const seen = await Promise.all(
    codes.map(async (code, i) => {
      const { send } = agent.client(ALL_DIALECTS[i % 3])
      const asked = await send('What is the locker code?', { files: { 'note.txt': `The locker code is ${code}.` } })
      const again = await send('Which code opens the locker?', { session: asked.session })
      return [asked, again].map(({ state, text, lines }) => [
        state,
        ...new Set(JSON.stringify([text, lines]).match(/\d{5}/g)),
      ])
    }),
  )
  expect(seen).toEqual(
    codes.map((code) => [
      ['completed', code],
      ['completed', code],
    ]),
  )
  expect(agent.ollama.chats().filter(({ prompt }) => new Set(prompt.match(/71\d{3}/g)).size !== 1)).toEqual([])
})

test('past 100 open tasks, the next is rejected; stopping the server fails the rest', async () => {
  const agent = await startAgent(writing(() => ({ end: 'hang' })))
  const { stream, send } = agent.client('1.0')
  for (let i = 0; i < 100; i++) await first(stream(RENT, { files: LEASE, session: 's' }))
  expect(await send(RENT)).toMatchObject({ state: 'rejected', note: expect.stringContaining('Too many') })
  await agent.stop()
  expect(new Set((await agent.call('agent.tasks')).map(({ state }) => state))).toEqual(new Set(['failed']))
})

test('an expired session goes, with its tasks and files', async () => {
  const agent = await startAgent({ serve: { sessionDays: 1e-9 } })
  const { id } = await agent.client('1.0').send(RENT, { files: LEASE, session: 's' })
  expect(readdirSync(join(agent.home, 'files'))).toHaveLength(1)
  await agent.stop()
  const client = (await agent.serve()).client('1.0')
  await expect(client.get(id)).rejects.toMatchObject({ code: -32001 })
  expect(readdirSync(join(agent.home, 'files'))).toEqual([])
  expect((await client.send(RENT, { session: 's' })).data.status).toBe('no_documents')
})
