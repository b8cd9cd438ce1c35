// Generated input for the parsing that is our own. A hang runs into the test's time limit.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { PinciteError } from '../../src-main/contract/errors'
import { parseDraft, withoutHints } from '../../src-main/core/chat/draft'
import { filesInDocstore } from '../../src-main/core/interchange/persist-import'
import { indexDocument } from '../../src-main/core/text/document/indexed'
import { splitSentences } from '../../src-main/core/text/language/sentences'
import { startAgent } from '../support/agent'
import { startCore } from '../support/core'
import { read } from '../support/read'
import { CAPABLE } from '../support/scripted-ollama'
import { SAMPLE_MD } from '../support/workspace'

const isLong = Boolean(process.env.FAULT_KILLS)
const RUNS = { numRuns: isLong ? 1500 : 60, ...(process.env.FAULT_SEED && { seed: Number(process.env.FAULT_SEED) }) }
const TIME_LIMIT_MS = isLong ? 900_000 : 120_000

const PIECES = [
  ...[
    '"',
    '“',
    '」',
    "'",
    '*',
    '**',
    '_',
    '^',
    ':',
    '-',
    '+',
    '(',
    ')',
    '[',
    ']',
    '【',
    '】',
    '{',
    '}',
    '\\',
    '%',
    '$',
    '`',
    '|',
  ],
  ...[
    ' AND ',
    ' OR ',
    ' NOT ',
    'NEAR(',
    'terms:',
    '[1]',
    '[L2]',
    '[L1-L999999]',
    '[2, 3]',
    '(L4)',
    '[^1]',
    '\ue000',
    '<think>',
    '<sources>',
    '</sources>',
  ],
  ...[
    ' ',
    '\n',
    '\n\n',
    '\r',
    '\t',
    '\f',
    '\0',
    '\ud800',
    '\u202e',
    '\u0301',
    '. ',
    '。',
    '?',
    '…',
    '# ',
    '- ',
    '> ',
    '1. ',
    '|---|',
    '```',
  ],
  ...[
    'interest',
    'The Supplier',
    'A',
    'a',
    'Dr.',
    'page 2',
    'FY2024',
    '1',
    '1,',
    '1.5%',
    '十',
    '二百万',
    '合同',
    'عقد',
    '😀',
    'constructor',
    '__proto__',
  ],
]
const piece = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...PIECES) },
  fc.string({ unit: 'binary', maxLength: 5 }),
)
const soup = (maxLength) => fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''))
/** Mixed pieces, or a few of them many times over, which is what makes a pattern backtrack. */
const textOf = (mostChars) =>
  fc.oneof(
    { weight: 4, arbitrary: soup(40) },
    fc
      .tuple(soup(3), soup(3), soup(3))
      .map(([head, run, tail]) => head + run.repeat(mostChars / (run.length + 1)) + tail),
  )

/** Input may be refused, but only with an error of our own. */
function refused(error) {
  if (!(error instanceof PinciteError) || error.code === 'internal') throw error
  return null
}

const fuzz = (name, work) => test(name, work, TIME_LIMIT_MS)

fuzz('any query is searched as plain words, and any text is checked', async () => {
  const { add, call, search } = await startCore()
  await add(SAMPLE_MD)
  await fc.assert(
    fc.asyncProperty(textOf(3000), async (text) => {
      expect((await search(`mediation ${text}`, { top: 100 })).some(({ quote }) => quote.includes('mediation'))).toBe(
        true,
      )
      await call('check', { text }).catch(refused)
    }),
    RUNS,
  )
})

fuzz('whatever a model writes, every marker names a citation, and every quote is in the document', async () => {
  const { add, ask, call, ollama } = await startCore({ ollama: { models: [CAPABLE] } })
  const [{ docId }] = await add(SAMPLE_MD)
  await fc.assert(
    fc.asyncProperty(textOf(3000), async (text) => {
      ollama.reply = () => `Late payments bear interest. ${text}`
      const { answer, citations, sentences } = await ask('What interest is charged on late payments?')
      const marked = Array.from(answer.matchAll(/(?<!\\)\[(\d+(?:, \d+)*)\]/g), ([, numbers]) =>
        numbers.split(', ').map(Number),
      )
      expect(marked.flat()).toEqual(sentences.flatMap((sentence) => sentence.citations))
      expect(new Set(marked.flat())).toEqual(new Set(citations.map(({ n }) => n)))
      for (const { lines, quote } of citations) expect(quote).toBe((await call('library.span', { docId, lines })).quote)
    }),
    RUNS,
  )
})

fuzz('markers in a draft name only lines that were given, and streaming adds nothing', async () => {
  const sources = [1, 2, 3].map((n) => ({ docId: 'a', n, text: `Line ${n}.` }))
  await fc.assert(
    fc.property(textOf(6000), (text) => {
      const hints = parseDraft(text, sources).sentences.flatMap((sentence) => sentence.hints)
      expect(hints.every((hint) => sources.includes(hint)) && hints.length <= 3 * text.length).toBe(true)
      let shown = ''
      const stream = withoutHints((part) => {
        shown += part
      })
      for (const part of text.match(/.{1,7}/gs) ?? []) stream(part)
      expect(shown.length).toBeLessThanOrEqual(text.length)
    }),
    RUNS,
  )
})

fuzz('splitting loses no character, and any text can be read and indexed in proportion to its size', async () => {
  await fc.assert(
    fc.asyncProperty(textOf(20_000), fc.constantFrom('a.txt', 'a.md', 'a.csv', 'a.html'), async (text, name) => {
      const pieces = splitSentences(text).map(({ start, end }) => text.slice(start, end))
      expect(pieces.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
      const document = await read(name, text).catch(refused)
      if (document) expect(JSON.stringify(indexDocument(document, name)).length).toBeLessThan(2000 + 500 * text.length)
    }),
    RUNS,
  )
})

/** A value of the right shape, or now and then anything at all. */
const mostly = (arbitrary) => fc.oneof({ weight: 12, arbitrary }, fc.jsonValue({ maxDepth: 2 }))
const shaped = (fields) =>
  mostly(fc.record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, mostly(value)]))))

fuzz('any docstore is imported or refused', async () => {
  const id = fc.constantFrom('a', 'b', 'c', '__proto__')
  const offset = fc.oneof(fc.integer(), fc.double())
  const node = shaped({
    id_: id,
    text: textOf(3000),
    metadata: shaped({ file_name: soup(3), page_label: fc.oneof(fc.integer(), soup(2)) }),
    relationships: shaped({ 1: shaped({ node_id: id }) }),
    start_char_idx: offset,
    end_char_idx: offset,
  })
  const docstore = shaped({
    'docstore/data': fc.dictionary(id, shaped({ __type__: fc.constant('1'), __data__: node })),
  })
  let imported = 0
  await fc.assert(
    fc.property(docstore.map(JSON.stringify), (json) => {
      try {
        for (const { name, text } of filesInDocstore(json))
          expect(name !== '' && text.length < json.length + 11_000).toBe(true)
        imported++
      } catch (error) {
        refused(error)
      }
    }),
    RUNS,
  )
  expect(imported).toBeGreaterThan(0)
})

fuzz('any A2A 0.1 request gets a result or a JSON-RPC error that is not an internal one', async () => {
  const { url, token } = await startAgent()
  const id = fc.oneof(fc.constantFrom('a', 'b'), soup(3))
  const file = shaped({ name: soup(3), bytes: soup(10).map((text) => Buffer.from(text).toString('base64')) })
  const part = fc.oneof(
    shaped({ type: fc.constant('text'), text: soup(10) }),
    shaped({ type: fc.constant('file'), file }),
    shaped({ type: fc.constant('data'), data: fc.jsonValue() }),
  )
  const message = shaped({ role: fc.constant('user'), parts: fc.array(part, { maxLength: 3 }) })
  const params = shaped({ id, sessionId: id, message, historyLength: fc.integer({ min: -1, max: 5 }) })
  const method = fc.constantFrom(
    ...['send', 'send', 'sendSubscribe', 'get', 'cancel', 'resubscribe', 'pushNotification/get'].map(
      (name) => `tasks/${name}`,
    ),
  )
  let results = 0
  await fc.assert(
    fc.asyncProperty(method, params, async (method, params) => {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` }
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
      })
      const replies = (await response.text())
        .match(/^(?:data: )?\{[^\n]*/gm)
        .map((line) => JSON.parse(line.replace('data: ', '')))
      expect(response.status).toBeLessThan(500)
      for (const { result, error } of replies)
        expect(result !== undefined || error.code !== -32603, error?.message).toBe(true)
      results += replies.filter(({ result }) => result).length
    }),
    RUNS,
  )
  expect(results).toBeGreaterThan(0)
})
