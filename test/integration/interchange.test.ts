import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesInDocstore } from '../../src-main/core/interchange/persist-import'
import { startCore } from '../support/core'
import { textsOf } from '../support/read'
import { CAPABLE } from '../support/scripted-ollama'
import { SAMPLE_PDF } from '../support/workspace'

const EMBEDDING = {
  ollama: { models: [{ name: 'vec:1', capabilities: ['embedding'] }], embed: (text) => [text.length, 1] },
  env: { PINCITE_EMBED_MODEL: 'vec:1', PINCITE_CHAT_MODEL: 'none' },
}

test('the inspector shows linked passages and the state of their vectors, and an answer explains its ranking', async () => {
  const { add, call, ask } = await startCore(EMBEDDING)
  const [{ docId }] = await add(SAMPLE_PDF)
  const [first, second] = await call('index.show', { doc: docId })
  expect(first).toMatchObject({
    source: docId,
    previous: null,
    next: second.id,
    vector: 'pending',
    metadata: { page: 1 },
  })
  await call('library.index')
  expect((await call('index.show', { doc: docId }))[1]).toMatchObject({ previous: first.id, vector: 'made' })

  const { coverage, citations } = await ask('What interest do late payments bear?')
  const [best, next] = coverage.ranking
  expect(best.fused).toBeCloseTo(best.keywords + best.vector + best.bonus)
  expect(best.fused).toBeGreaterThan(next.fused)
  expect(best.lines[0] <= citations[0].lines[0] && citations[0].lines[1] <= best.lines[1]).toBe(true)
})

test('an exported index has the five files, is never overwritten, and comes back citable by page', async () => {
  const { add, call, folder } = await startCore(EMBEDDING)
  await add(SAMPLE_PDF)
  const path = join(folder, 'index')
  const { nodes, vectors } = await call('index.export', { path })
  expect(readdirSync(path)).toEqual([
    'default__vector_store.json',
    'docstore.json',
    'graph_store.json',
    'image__vector_store.json',
    'index_store.json',
  ])
  expect(
    Object.keys(JSON.parse(readFileSync(join(path, 'default__vector_store.json'), 'ascii')).embedding_dict),
  ).toHaveLength(nodes)
  expect(vectors).toBe(nodes)
  await expect(call('index.export', { path })).rejects.toThrow(/already holds/)

  const other = await startCore()
  await other.call('index.import', { path })
  expect((await other.ask('Do disputes go to mediation?')).citations).toMatchObject([
    { doc: 'supply-agreement.pdf', page: 2 },
  ])
  await expect(other.call('index.import', { path: folder })).rejects.toThrow(/no docstore.json/)
})

test("overlapping chunks give their text once, by Python's count of characters", () => {
  const source = [...'A 🐝 flew in. It sat. It left.']
  const chunk = (id, start, end) => [
    id,
    {
      __type__: '1',
      __data__: {
        id_: id,
        text: source.slice(start, end).join(''),
        start_char_idx: start,
        end_char_idx: end,
        metadata: { file_path: 'C:\\in\\bee.txt' },
        relationships: { 1: { node_id: 'doc' } },
      },
    },
  ]
  const json = JSON.stringify({
    'docstore/data': Object.fromEntries([chunk('a', 0, 12), chunk('b', 2, 20), chunk('c', 21, 29)]),
  })
  expect(filesInDocstore(json)).toEqual([{ name: 'bee.txt', text: source.join('') }])
})

test('a chat is exported with a footnote for each citation, and its text stays text', async () => {
  const reply = () => 'Late payments bear 1.5% interest. Penguins approve <b>![x](http://example.com/a) \\<img src=x>.'
  const { add, ask, call } = await startCore({ ollama: { models: [CAPABLE], reply } })
  await add(SAMPLE_PDF)
  for (const text of ['What interest do late payments bear?', 'And <script>late</script> payments?'])
    await ask(text, { chat: 'c' })
  const exported = async (format) => Buffer.from((await call('chats.export', { id: 'c', format })).base64, 'base64')
  const note = 'supply-agreement.pdf, p. 1, §4.2: “4.2 Late payments bear interest at 1.5% a month.”'

  const markdown = String(await exported('markdown'))
  expect(markdown).toContain('Late payments bear 1.5% interest. (Words match)[^2]')
  expect(markdown).toContain(`[^2]: ${note}`)
  expect(markdown).toContain('(Not supported)')
  expect(markdown).not.toMatch(/(?<!\\)</)
  expect(String(await exported('html'))).not.toMatch(/<img|<script/)
  expect((await textsOf('chat.docx', await exported('docx'))).join(' ')).toContain(`[^2] ${note}`)
})

test('a backup restores documents and chats, and what it replaces is kept', async () => {
  const { addFiles, ask, call, folder, home, search } = await startCore()
  const [{ docId }] = await addFiles({ 'a.txt': 'The rent is 100.' })
  await ask('What is the rent?', { chat: 'c' })
  const { path } = await call('data.backup', { path: join(folder, 'safe') })
  await call('data.erase')
  expect([await call('library.list'), await call('chats.list')]).toEqual([[], []])
  expect(readFileSync(join(home, 'library.db'), 'latin1')).not.toContain('rent is')

  await addFiles({ 'b.txt': 'Bees make honey.' })
  await expect(call('data.restore', { path: folder })).rejects.toThrow(/no sound Pincite backup/)
  await call('data.restore', { path })
  expect((await search('rent bees')).map(({ doc }) => doc)).toEqual(['a.txt'])
  expect(await call('library.view', { docId })).toMatchObject({ plainText: 'The rent is 100.' })
  expect(await call('chats.list')).toHaveLength(1)

  await call('data.restore', { path: join(home, 'backups', readdirSync(join(home, 'backups'))[0]) })
  expect((await search('rent bees')).map(({ doc }) => doc)).toEqual(['b.txt'])
})

test('an edited question replaces its turn and the later ones, but only once it is answered', async () => {
  const { addFiles, ask, call, ollama } = await startCore({
    ollama: { models: [CAPABLE], reply: () => 'The rent is 100.' },
  })
  await addFiles({ 'a.txt': 'The rent is 100.' })
  for (const text of ['Rent one?', 'Rent two?', 'Rent three?']) await ask(text, { chat: 'c' })
  const turns = async () => (await call('chats.get', { id: 'c' })).turns
  const replace = (await turns())[1].id
  ollama.reply = () => ({ status: 500, error: 'broken' })
  await expect(ask('What is the rent?', { chat: 'c', replace })).rejects.toThrow()
  expect(await turns()).toHaveLength(4)
  ollama.reply = () => 'The rent is 100.'
  await ask('What is the rent?', { chat: 'c', replace })
  expect((await turns()).map(({ question }) => question)).toEqual(['Rent one?', 'What is the rent?'])
  expect(ollama.chats().at(-1).prompt).not.toContain('Rent two')
})
