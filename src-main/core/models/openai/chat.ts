import { EventSourceParserStream } from 'eventsource-parser/stream'
import { z } from 'zod'
import { malformed, parsedObject } from '../../network/json-lines'
import type { EngineModel, EngineOptions, EngineReply } from '../chat-model'
import type { ChatMessage } from '../ports'
import { readStream } from '../server-stream'
import { errorIn, type OpenaiServer, type ServedModel } from './server'

const MOST_EVENT_CHARS = 2 ** 20

const Text = z.string().nullish()
const Delta = z.object({ content: Text, reasoning_content: Text, reasoning: Text })
/** Usage comes in a chunk with no choices. `timings` is llama-server's, and leaves out what it had cached. */
const Chunk = z.object({
  choices: z.array(z.object({ delta: Delta.nullish(), finish_reason: Text })).nullish(),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).nullish().catch(null),
  timings: z.object({ prompt_n: z.number(), prompt_ms: z.number() }).nullish().catch(null),
  error: z.unknown().optional(),
})

async function* chunksOf({ body }: Response) {
  const parser = new EventSourceParserStream({ maxBufferSize: MOST_EVENT_CHARS })
  for await (const { data } of body?.pipeThrough(new TextDecoderStream()).pipeThrough(parser) ?? []) {
    if (data === '[DONE]') return
    const chunk = Chunk.safeParse(parsedObject(data)).data
    if (!chunk) throw malformed()
    if (chunk.error) throw errorIn(chunk)
    yield chunk
  }
}

const requestOf = (model: string, messages: ChatMessage[], { maxTokens, schema }: EngineOptions) => ({
  model,
  messages,
  stream: true,
  stream_options: { include_usage: true },
  max_tokens: maxTokens,
  temperature: 0,
  presence_penalty: 0,
  frequency_penalty: 0,
  // LM Studio's default counts against copying a source's words. Servers that lack these two pass over them.
  repeat_penalty: 1,
  chat_template_kwargs: { enable_thinking: false },
  ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } } }),
})

async function write(
  server: OpenaiServer,
  model: string,
  messages: ChatMessage[],
  options: EngineOptions,
): Promise<EngineReply> {
  const reply: EngineReply = {
    text: '',
    usage: { promptTokens: 0, outputTokens: 0 },
    end: 'stopped',
    timed: { tokens: 0, seconds: 0 },
  }
  const started = performance.now()
  let firstWordMs = 0
  reply.text = await readStream(server, model, options, async function* (signal) {
    const response = await server.request('chat/completions', requestOf(model, messages, options), signal)
    for await (const { choices, usage, timings } of chunksOf(response)) {
      const { delta, finish_reason: reason } = choices?.[0] ?? {}
      const piece = { text: delta?.content, thought: delta?.reasoning_content ?? delta?.reasoning }
      if (piece.text || piece.thought) firstWordMs ||= performance.now() - started
      if (reason) reply.end = reason === 'stop' ? 'done' : 'length'
      if (usage) reply.usage = { promptTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens }
      if (timings) reply.timed = { tokens: timings.prompt_n, seconds: timings.prompt_ms / 1000 }
      // A first chunk that only names the role may come before the prompt has been read.
      if (firstWordMs > 0) yield piece
    }
    if (reply.end === 'stopped') throw new Error('terminated')
  })
  if (reply.timed.seconds === 0) reply.timed = { tokens: reply.usage.promptTokens, seconds: firstWordMs / 1000 }
  return reply
}

export const openaiChatModel = async (server: OpenaiServer, model: ServedModel): Promise<EngineModel> => ({
  ...(await server.capacityOf(model)),
  name: model.name,
  engine: 'openai',
  parameters: model.parameters,
  languages: null,
  sentTo: server.isRemote ? server.address : null,
  thinking: 'apart',
  async load() {},
  write: (messages, options) => write(server, model.name, messages, options),
})
