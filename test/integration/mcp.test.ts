import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { startCore } from '../support/core'
import { CAPABLE } from '../support/scripted-ollama'
import { CLI, SAMPLE_PDF } from '../support/workspace'

async function connect(...flags) {
  const core = await startCore()
  await core.call('library.add', { paths: [SAMPLE_PDF], collection: 'contracts' })
  await core.addFiles({ 'diary.txt': Array.from({ length: 600 }, (_, i) => `Day ${i + 1} was rainy.`).join('\n\n') })
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], env: core.env }),
  )
  onTestFinished(() => client.close())
  // Listing the tools makes the client check each result against its schema.
  const { tools } = await client.listTools()
  const use = async (name, input = {}) => {
    const { structuredContent, content, isError } = await client.callTool({ name, arguments: input })
    return isError ? content[0].text : structuredContent
  }
  return { ...core, client, tools, use }
}

test('an MCP client lists, searches, reads, asks and checks, and changes nothing', async () => {
  const { tools, use, call } = await connect()
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'list_documents',
    'search',
    'read',
    'ask',
    'check',
  ])
  expect(await use('list_documents', { offset: 1 })).toMatchObject({
    total: 2,
    documents: [{ doc: 'supply-agreement.pdf', pageCount: 2 }],
  })
  expect((await use('search', { query: 'mediation' })).hits[0]).toMatchObject({ doc: 'supply-agreement.pdf', page: 2 })

  const {
    citations: [cited],
  } = await use('ask', { question: 'What interest is charged on late payments?' })
  const { lines } = await use('read', { doc: cited.docId, firstLine: cited.lines[0], lastLine: cited.lines[1] })
  expect(lines.map(({ text }) => text).join(' ')).toBe(cited.quote)
  expect(cited.quote).toContain('1.5% a month')
  expect(new Set((await use('read', { doc: cited.doc, firstPage: 2 })).lines.map(({ page }) => page))).toEqual(
    new Set([2]),
  )
  expect(await use('read', { doc: cited.doc, firstPage: 3 })).toBe('supply-agreement.pdf has only 2 pages.')
  expect((await use('read', { doc: 'diary.txt' })).nextLine).toBe(501)
  expect(await use('read', { doc: 'diary.txt', firstLine: 600 })).toMatchObject({
    lines: [{ text: 'Day 600 was rainy.' }],
    nextLine: null,
  })

  const { sentences } = await use('check', { text: 'Day 12 was rainy. Late payments bear interest at 9% a month.' })
  expect(sentences.map(({ support }) => support)).toEqual(['supported', 'unsupported'])
  expect(await call('chats.list')).toEqual([])
})

test('with --collection, the rest of the library is out of reach', async () => {
  const { use } = await connect('--collection', 'contracts')
  expect((await use('list_documents')).total).toBe(1)
  expect((await use('search', { query: 'rainy' })).hits).toEqual([])
  for (const [name, input] of Object.entries({
    read: { doc: 'diary.txt' },
    ask: { question: 'Was it rainy?', docs: ['diary.txt'] },
  }))
    expect(await use(name, input)).toBe('The library has no document "diary.txt".')
})

test('a request that is too long gets an error under its own id, and the server goes on', async () => {
  const { use } = await connect()
  await expect(use('check', { text: 'Word. '.repeat(2_000_000), id: 99 })).rejects.toThrow('over 8.0 MB')
  expect((await use('list_documents')).total).toBe(2)
})

test('progress goes on being reported while the model is silent', async () => {
  const { client, ollama } = await connect()
  const beaten = Promise.withResolvers()
  const reply = (prompt) => (prompt.includes('Was day 5') ? beaten.promise.then(() => 'Day 5 was rainy.') : '')
  Object.assign(ollama, { down: false, models: [CAPABLE], reply })
  const messages = []
  const onprogress = ({ message }) => {
    if (/^Writing/.test(message) && messages.includes(message)) beaten.resolve()
    messages.push(message)
  }
  const request = { name: 'ask', arguments: { question: 'Was day 5 rainy?' } }
  expect((await client.callTool(request, undefined, { onprogress })).structuredContent.model).toBe(CAPABLE.name)
})
