import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { textsOf } from '../support/read'
import { CAPABLE } from '../support/scripted-ollama'

const RENT = 'The rent is 100.'
const STOPPED = 'Stopped before the answer was complete.'

async function withModel(options = {}) {
  const core = await startCore({ ollama: { models: [CAPABLE], reply: () => RENT }, ...options })
  await core.addFiles({ 'a.txt': RENT, 'b.txt': 'Bees make honey.' })
  async function askAndStop(text, request) {
    const stopper = new AbortController()
    core.ollama.reply = () => ({ text: RENT, end: 'hang' })
    let written = ''
    const onEvent = ({ type, text }) => {
      if (type === 'text') written += text
      if (written.includes('100')) stopper.abort()
    }
    await core.ask(text, { chat: 'c', ...request }, { signal: stopper.signal, onEvent })
    core.ollama.reply = () => RENT
  }
  return { ...core, askAndStop, turns: async () => (await core.call('chats.get', { id: 'c' })).turns }
}

describe('earlier turns', () => {
  async function threeTurns() {
    const core = await withModel()
    for (const text of ['Rent one?', 'Rent two?', 'Rent three?']) await core.ask(text, { chat: 'c' })
    const before = await core.turns()
    return { ...core, before, replace: before[1].id }
  }

  test('are untouched by a Regenerate that is stopped', async () => {
    const { askAndStop, turns, before, replace } = await threeTurns()
    await askAndStop('Rent two?', { replace })
    expect(await turns()).toEqual(before)
  })

  test.each([
    ['is stopped', ({ askAndStop, replace }) => askAndStop('What is the rent?', { replace })],
    [
      'finds the model gone',
      async ({ ask, ollama, replace }) => {
        ollama.down = true
        await expect(ask('What is the rent?', { chat: 'c', replace })).rejects.toThrow('does not answer')
        ollama.down = false
      },
    ],
  ])('stay when an edit %s, and its retry replaces them', async (_how, fail) => {
    const core = await threeTurns()
    const { ask, turns, before, replace, reopen } = core
    await fail(core)
    await reopen()
    const after = await turns()
    expect(after).toEqual([...before, expect.objectContaining({ answer: null, replaces: replace })])
    await ask('What is the rent?', { chat: 'c', retry: after[3].id })
    expect((await turns()).map(({ question }) => question)).toEqual(['Rent one?', 'What is the rent?'])
    expect(core.ollama.chats().at(-1).prompt).not.toContain('Rent two')
  })

  test('are safe from a failed edit once the chat has gone on', async () => {
    const { askAndStop, ask, turns, replace } = await threeTurns()
    await askAndStop('What is the rent?', { replace })
    await ask('Rent four?', { chat: 'c' })
    expect((await turns()).map(({ replaces, answer }) => [replaces, answer.status])).toEqual(
      Array(4).fill([null, 'answered']),
    )
  })
})

test('an answer’s notices are in each of its exports', async () => {
  const { askAndStop, call } = await withModel()
  await askAndStop('What is the rent?')
  const exported = async (format) => Buffer.from((await call('chats.export', { id: 'c', format })).base64, 'base64')
  expect(String(await exported('markdown'))).toContain(STOPPED)
  expect(String(await exported('html'))).toContain(STOPPED)
  expect(await textsOf('chat.docx', await exported('docx'))).toContain(STOPPED)
})

test('a chat’s scope never widens when its documents go, and its answers say what is missing', async () => {
  const { addFiles, ask, call } = await startCore()
  await addFiles({ 'a.txt': RENT, 'b.txt': 'The rent is 200.', 'c.txt': 'The rent is 300.' })
  await ask('What is the rent?', { chat: 'c', docs: ['a.txt', 'b.txt'] })
  await call('library.remove', { doc: 'a.txt' })
  expect(await ask('What is the rent?', { chat: 'c' })).toMatchObject({
    citations: [{ doc: 'b.txt' }],
    coverage: { leftOut: ['Not searched, because no longer in the library: 1 document.'] },
  })
  await call('library.remove', { doc: 'b.txt' })
  expect(await ask('What is the rent?', { chat: 'c' })).toMatchObject({
    status: 'no_documents',
    answer: expect.stringContaining('no longer in the library'),
  })
})

describe('a table', () => {
  const open = ({ call }) => call('tables.open', { questions: ['What is the rent?'] })

  test('that was to be written by a model leaves its cells unasked while that is down, also after a restart', async () => {
    const core = await withModel()
    const { call, ollama, reopen } = core
    expect((await call('status')).models.chat).toBe(CAPABLE.name)
    ollama.down = true
    const { id } = await open(core)
    await expect(call('tables.fill', { id })).rejects.toMatchObject({ code: 'ollama_unreachable' })
    await reopen()
    await expect(call('tables.fill', { id })).rejects.toMatchObject({ code: 'ollama_unreachable' })
    expect((await call('tables.get', { id })).cellsDone).toBe(0)
    ollama.down = false
    await call('tables.fill', { id })
    expect((await call('tables.get', { id })).rows[0].cells[0].model).toBe(CAPABLE.name)
  })

  test('does not save "Not found" from a search that lost its embedder', async () => {
    const core = await withModel({
      ollama: { models: [{ name: 'embedder', capabilities: ['embedding'] }] },
      env: { PINCITE_EMBED_MODEL: 'embedder', PINCITE_CHAT_MODEL: 'none' },
    })
    await core.call('library.index')
    core.ollama.down = true
    const { id } = await open(core)
    await expect(core.call('tables.fill', { id })).rejects.toThrow('Searched without vectors')
    expect((await core.call('tables.get', { id })).rows[1].cells).toEqual([null])
  })

  test('takes each cell’s notices into its CSV', async () => {
    const core = await withModel()
    core.ollama.reply = () => ({ text: RENT, end: 'length' })
    const { id } = await open(core)
    await core.call('tables.fill', { id })
    expect(await core.call('tables.csv', { id })).toContain(`"${RENT}\nThe model reached its length limit`)
  })
})

describe('files that are still to be read', () => {
  async function interrupted(interrupt) {
    const core = await startCore()
    const paths = Array.from({ length: 12 }, (_, i) => core.file(`${10 + i}.txt`, `Note ${i}.`))
    const stopper = new AbortController()
    let over
    const onEvent = ({ type }) => {
      if (type === 'imported') over ??= interrupt(core, stopper)
    }
    await core.call(
      'library.add',
      { paths: [dirname(paths[0])], collection: 'Case' },
      { signal: stopper.signal, onEvent },
    )
    await over
    const read = await core.call('library.list')
    expect(read.length).toBeLessThan(paths.length)
    return { ...core, left: paths.slice(read.length) }
  }

  test('resume after a quit, into their collection, and only once', async () => {
    const { call, left } = await interrupted(({ reopen }) => reopen())
    expect((await call('library.resume')).map(({ path }) => path)).toEqual(left)
    expect((await call('library.list')).map(({ collections }) => collections)).toEqual(Array(12).fill(['Case']))
    expect(await call('library.resume')).toEqual([])
  })

  test('do not resume after the user’s own Stop', async () => {
    const { call } = await interrupted(async (_core, stopper) => stopper.abort())
    expect(await call('library.resume')).toEqual([])
  })
})
