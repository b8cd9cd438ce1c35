import { setImmediate as yieldToEvents } from 'node:timers/promises'
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { z } from 'zod'
import { Answer, AskMode, Message, Sentence } from '../contract/answer'
import { Span } from '../contract/document'
import type { EnglishCall, EnglishEvent, EnglishOptions } from '../contract/english-call'
import { Excerpt, ExcerptRange, Listed } from '../contract/library'
import type { SharedLibrary } from './shared-library'

/** A client gives up on a call after 60 seconds without progress, and a model on a CPU can be silent for longer. */
const HEARTBEAT_MS = 4000

// Results leave out boxes and paths, which would only fill a model's context.
const Place = Span.pick({ docId: true, doc: true, page: true, pageLabel: true, section: true, quote: true }).extend({
  lines: z.array(z.int()).length(2).describe('The first and last line'),
})
const Cited = {
  sentences: z.array(
    Sentence.pick({ text: true, citations: true, support: true, reason: true }).extend({ note: z.string().optional() }),
  ),
  citations: z.array(Place.extend({ n: z.int() })),
  notices: z.array(z.string()),
}
const warnings = z.array(z.string())
const docs = z.array(z.string().min(1)).optional().describe('Ids or file names. Without them, all documents')

type Tool<I extends z.ZodObject> = { title: string; description: string; input: I; output: z.ZodObject }

/** Returns a function that waits for the calls under way. */
export function addTools(server: McpServer, call: EnglishCall, library: SharedLibrary): () => Promise<void> {
  const running = new Set<Promise<unknown>>()

  function add<I extends z.ZodObject>(
    name: string,
    { input, output, ...about }: Tool<I>,
    run: (input: z.output<I>, options: EnglishOptions) => Promise<object>,
  ): void {
    const annotations = { readOnlyHint: true, openWorldHint: false }
    server.registerTool(
      name,
      { ...about, inputSchema: input as z.ZodObject, outputSchema: output, annotations },
      async (given, { signal, _meta, sendNotification }) => {
        let progress = 0
        let message = 'Working'
        function report(): void {
          if (_meta?.progressToken === undefined) return
          const params = { progressToken: _meta.progressToken, progress: ++progress, message }
          sendNotification({ method: 'notifications/progress', params }).catch(() => {})
        }
        function onEvent(event: EnglishEvent): void {
          if (!('label' in event)) return
          message = event.label
          report()
        }
        const heartbeat = setInterval(report, HEARTBEAT_MS)
        const result = run(given as z.output<I>, { signal, onEvent }).finally(() => clearInterval(heartbeat))
        running.add(result)
        const structuredContent = output.parse(await result.finally(() => running.delete(result)))
        return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] }
      },
    )
  }

  add(
    'list_documents',
    {
      title: 'List documents',
      description: 'Lists the documents by name, with any warning about pages that could not be read.',
      input: z.object({
        name: z.string().default('').describe('Only names that hold this'),
        offset: z.int().min(0).default(0),
        limit: z.int().min(1).max(1000).default(100),
      }),
      output: z.object({
        total: z.int(),
        documents: z.array(
          Listed.pick({ docId: true, doc: true, format: true, pageCount: true, state: true }).extend({ warnings }),
        ),
      }),
    },
    async ({ name, offset, limit }) => {
      const all = (await library.list()).filter(({ doc }) => doc.toLowerCase().includes(name.toLowerCase()))
      return { total: all.length, documents: all.slice(offset, offset + limit) }
    },
  )

  add(
    'search',
    {
      title: 'Search',
      description: 'Finds the passages that best match, by keywords and by meaning, best first.',
      input: z.object({ query: z.string(), docs, top: z.int().min(1).max(100).default(10) }),
      output: z.object({ hits: z.array(Place.extend({ score: z.number() })), notices: Cited.notices }),
    },
    async ({ query, top, ...named }, options) =>
      call('search', { text: query, top, docs: await library.scope(named.docs) }, options),
  )

  add(
    'read',
    {
      title: 'Read lines or pages',
      description:
        'Gives a document’s numbered lines, by line or by physical page. If nextLine is set, call again with it as firstLine.',
      input: ExcerptRange.extend({ doc: z.string().min(1).describe('An id or a file name') }),
      output: Excerpt.extend({ warnings }),
    },
    async ({ doc, ...range }) => call('library.read', { ...range, doc: (await library.scope([doc]))[0] ?? doc }),
  )

  add(
    'ask',
    {
      title: 'Ask',
      description:
        'Answers from the documents with the user’s local model. Each sentence has its citations and support. The status is not_found if they do not say: absence is then passages (ask again with mode whole to have everything read) or whole.',
      input: z.object({
        question: z.string(),
        docs,
        mode: AskMode.default('auto').describe('quote uses no model, and is fast'),
        history: z.array(Message).default([]).describe('Earlier turns, for a follow-up'),
      }),
      output: Answer.pick({ status: true, answer: true, mode: true, model: true, absence: true }).extend({
        ...Cited,
        nearest: z.array(Place),
        leftOut: z.array(z.string()),
      }),
    },
    async ({ question, docs: named, ...request }, options) => {
      const answer = await call('ask', { ...request, text: question, docs: await library.scope(named) }, options)
      return { ...answer, leftOut: answer.coverage?.leftOut ?? [] }
    },
  )

  add(
    'check',
    {
      title: 'Check a text',
      description: 'Says of each sentence whether the documents support it, and where. Use it on your own draft.',
      input: z.object({ text: z.string(), docs }),
      output: z.object(Cited),
    },
    async ({ text, ...named }, options) => call('check', { text, docs: await library.scope(named.docs) }, options),
  )

  return async () => {
    // A call takes a turn of the event loop to start, and another to send its reply.
    await yieldToEvents()
    await Promise.allSettled(running)
    await yieldToEvents()
  }
}
