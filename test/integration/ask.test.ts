import { describe, expect, test, vi } from 'vitest'
import { citedBy, startCore } from '../support/core'
import { CAPABLE, SMALL } from '../support/scripted-ollama'
import { SAMPLE_PDF } from '../support/workspace'

const INTEREST = 'What interest do late payments bear?'
const INTEREST_LINE = '4.2 Late payments bear interest at 1.5% a month.'

async function withSample(reply, options = {}) {
  const core = await startCore({ ...options, ollama: { models: [SMALL], reply, ...options.ollama } })
  await core.add(SAMPLE_PDF)
  return core
}

describe('with nothing installed', () => {
  test('an empty library says so', async () => {
    const { ask } = await startCore()
    expect(await ask(INTEREST)).toMatchObject({ status: 'no_documents', citations: [] })
  })

  test('the best clause is quoted, with how to get written answers', async () => {
    const { ask } = await withSample(null, { ollama: { down: true }, env: { PINCITE_EMBED_MODEL: 'builtin' } })
    expect(await ask(INTEREST)).toMatchObject({
      status: 'answered',
      mode: 'quote',
      model: null,
      answer: `${INTEREST_LINE} [1] The Supplier may suspend deliveries while an invoice is more than 45 days overdue. [2]`,
      citations: [
        { n: 1, page: 1, section: '§4.2', quote: INTEREST_LINE },
        { n: 2, section: '§4.2' },
      ],
      notices: [expect.stringContaining('pincite models download chat')],
    })
  })

  test("a paper's own reference is not taken for a marker", async () => {
    const { addFiles, ask } = await startCore()
    await addFiles({ 'paper.md': 'Bees navigate by polarised light [12].' })
    const answer = await ask('How do bees navigate?')
    expect(answer.answer).toBe('Bees navigate by polarised light \\[12\\]. [1]')
    expect(answer.sentences[0].text).toBe('Bees navigate by polarised light [12].')
  })
})

describe('with a model', () => {
  test('steps and source lines come before the first word, and code cites the answer', async () => {
    const { ask } = await withSample(() => 'Late payments bear 1.5% interest a month.')
    const events = []
    const answer = await ask(INTEREST, {}, { onEvent: (event) => events.push(event) })
    expect([...new Set(events.map((event) => event.step ?? event.type))]).toEqual([
      'search',
      'evidence',
      'answer',
      'text',
      'check',
    ])
    expect(answer).toMatchObject({
      mode: 'passages',
      model: SMALL.name,
      answer: 'Late payments bear 1.5% interest a month. [1]',
      usage: { outputTokens: 9 },
    })
    expect(citedBy(answer, answer.sentences[0])).toBe(INTEREST_LINE)
  })

  test('citations count from 1 in each reply, in order of first use', async () => {
    const { addFiles, ask } = await startCore({
      ollama: {
        models: [CAPABLE],
        reply: () => 'The shed is painted green. The gate is painted red and the shed green.',
      },
    })
    await addFiles({ 'garden.md': 'The gate is painted red.\n\nRoses grow here.\n\nThe shed is painted green.' })
    for (const question of ['What is painted?', 'Which things are painted?']) {
      expect((await ask(question, { chat: 'c' })).answer).toBe(
        'The shed is painted green. [1] The gate is painted red and the shed green. [1, 2]',
      )
    }
  })

  test('Ollama is told to stay local, not to think aloud and never to cut the prompt', async () => {
    const { ask, ollama } = await withSample(() => INTEREST_LINE)
    await ask(INTEREST)
    expect(ollama.chats()[0].body).toMatchObject({
      model: 'small:1b:local',
      think: false,
      truncate: false,
      shift: false,
      options: { num_predict: expect.any(Number) },
    })
  })

  test('a Chinese character that arrives in two pieces stays whole', async () => {
    const { addFiles, ask } = await startCore({
      ollama: { models: [SMALL], reply: () => '押金为两个月的租金，退房时退还。' },
    })
    await addFiles({ '合同.md': '押金为两个月的租金，退房时退还。' })
    expect((await ask('押金是多少？')).answer).toBe('押金为两个月的租金，退房时退还。 [1]')
  })

  test('stopping ends the request and keeps what was written', async () => {
    const { ask, ollama } = await withSample(() => ({ text: 'Late payments bear interest.', end: 'hang' }))
    const stopper = new AbortController()
    let streamed = ''
    const onEvent = (event) => {
      streamed += event.text ?? ''
      if (streamed.endsWith('interest.')) stopper.abort()
    }
    expect(await ask(INTEREST, {}, { signal: stopper.signal, onEvent })).toMatchObject({
      answer: 'Late payments bear interest. [1]',
      notices: [expect.stringMatching(/^Stopped/)],
    })
    await vi.waitFor(() => expect(ollama.abandoned).toBe(1), 30_000)
  })

  test('an answer cut at its length limit says so', async () => {
    const { ask } = await withSample(() => ({ text: 'Late payments bear interest at', end: 'length' }))
    expect((await ask(INTEREST)).notices).toEqual([expect.stringContaining('length limit')])
  })
})

describe('when the model fails', () => {
  const env = { PINCITE_CHAT_MODEL: SMALL.name }

  test.each([
    ['Ollama is down', { down: true }, 'ollama_unreachable', /does not answer at/],
    ['the model is missing', { models: [] }, 'model_missing', /ollama pull small:1b/],
    ['the connection drops', { reply: () => ({ text: 'Late', end: 'cut' }) }, 'model_failed', /stopped before/],
    ['the stream just ends', { reply: () => ({ text: 'Late', end: 'silence' }) }, 'model_failed', /stopped before/],
    [
      'the stream reports an error',
      { reply: () => ({ text: 'Late', end: 'error' }) },
      'model_failed',
      /runner crashed/,
    ],
    [
      'the prompt never fits',
      { reply: () => ({ status: 400, error: 'the input length exceeds the context length' }) },
      'prompt_too_long',
      /never cuts/,
    ],
  ])('%s: the question is kept, and a retry takes its place', async (_what, fault, code, message) => {
    const { ask, call, ollama } = await withSample(null, { env, ollama: fault })
    await expect(ask(INTEREST, { chat: 'c' })).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
    const [turn] = (await call('chats.get', { id: 'c' })).turns
    expect(turn).toMatchObject({ question: INTEREST, answer: null, error: { code } })

    Object.assign(ollama, { down: false, models: [SMALL], reply: () => INTEREST_LINE })
    await ask(INTEREST, { chat: 'c', retry: turn.id })
    expect((await call('chats.get', { id: 'c' })).turns).toMatchObject([{ error: null, answer: { mode: 'passages' } }])
  })

  test.each([
    ['its name', { name: 'big:cloud' }],
    ['the list', { name: 'stub:1', remote_host: 'https://cloud.example' }],
    ['its details', { name: 'stub:2', remoteInDetails: 'https://cloud.example' }],
  ])('a model known as cloud-backed by %s is neither picked nor accepted', async (_how, model) => {
    const { ask, ollama, reopen } = await withSample(() => INTEREST_LINE, { ollama: { models: [model] } })
    expect((await ask(INTEREST)).mode).toBe('quote')
    await reopen({ PINCITE_CHAT_MODEL: model.name })
    await expect(ask(INTEREST)).rejects.toMatchObject({ code: 'model_refused' })
    expect(ollama.chats()).toEqual([])
    expect(ollama.requests.filter(({ body }) => body.model === 'big:cloud')).toEqual([])
  })
})

describe('attachments and chats', () => {
  test('a file given as bytes is imported, and it alone is asked about, also in the next turn', async () => {
    const { addFiles, ask } = await startCore()
    await addFiles({ 'other.txt': 'The deposit is 100. The deposit is held by the agent.' })
    const attachments = [
      {
        name: 'lease.txt',
        base64: Buffer.from('The deposit is 700.\n\nThe deposit is held by the bank.').toString('base64'),
      },
    ]
    expect((await ask('How much is the deposit?', { chat: 'c', attachments })).answer).toContain('700')
    expect((await ask('Who is it held by?', { chat: 'c' })).citations[0]).toMatchObject({
      doc: 'lease.txt',
      quote: expect.stringContaining('bank'),
    })
  })

  test('an attachment that cannot be read is named', async () => {
    const { ask, file } = await startCore()
    const empty = { path: file('empty.txt', '') }
    await expect(ask(INTEREST, { attachments: [empty] })).rejects.toThrow('empty.txt: The file is empty.')
    expect((await ask(INTEREST, { attachments: [empty, { path: SAMPLE_PDF }] })).coverage.leftOut).toEqual([
      'empty.txt: The file is empty.',
    ])
  })

  test('a chat and its citations are there after a restart', async () => {
    const { ask, call, reopen } = await withSample(() => INTEREST_LINE)
    const answer = await ask(INTEREST, { chat: 'c' })
    await reopen()
    expect((await call('chats.get', { id: 'c' })).turns[0].answer).toEqual(answer)
  })

  test('a request that breaks the contract is refused', async () => {
    const { ask } = await startCore()
    await expect(ask('  ')).rejects.toMatchObject({ code: 'usage', message: 'text: The text is empty' })
  })
})
