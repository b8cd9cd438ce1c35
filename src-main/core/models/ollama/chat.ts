import { Ollama } from '@llamaindex/ollama'
import { jsonLinesOf } from '../../network/json-lines'
import type { EngineOptions, EngineReply } from '../chat-model'
import type { ChatMessage } from '../ports'
import { readStream } from '../server-stream'
import type { OllamaModel, OllamaServer } from './server'
import { settingsFor } from './settings'

type Chunk = {
  message?: { thinking?: string }
  done?: boolean
  done_reason?: string
  prompt_eval_count?: number
  prompt_eval_duration?: number
  eval_count?: number
}

/** The Ollama client would print a line that it cannot parse, and go on without it. */
async function* wellFormed(response: Response): AsyncGenerator<Uint8Array> {
  for await (const chunk of jsonLinesOf(response)) yield Buffer.from(`${JSON.stringify(chunk)}\n`)
}

/** LlamaIndex's Ollama, mended: it can be stopped, it does not think aloud, and a long prompt fails instead of being cut. */
class MendedOllama extends Ollama {
  constructor(server: OllamaServer, model: OllamaModel, { contextTokens, maxTokens, schema, signal }: EngineOptions) {
    const { options, ...unsendable } = settingsFor(model, contextTokens)
    // Copying a source's words is the job, so nothing that a model ships with may count against repeating them.
    const sampling = { temperature: 0, repeat_penalty: 1, presence_penalty: 0, frequency_penalty: 0 }
    super({
      model: model.wireName,
      options: { ...options, ...sampling, num_predict: maxTokens },
      config: {
        host: server.address,
        async fetch(_url, init) {
          const body = { ...JSON.parse(String(init?.body)), ...unsendable, format: schema }
          return new Response(wellFormed(await server.request('/api/chat', body, signal)))
        },
      },
    })
  }
}

function endOf({ done, done_reason }: Chunk) {
  if (!done) return 'stopped'
  return done_reason === 'length' ? 'length' : 'done'
}

export async function writeWithOllama(
  server: OllamaServer,
  model: OllamaModel,
  messages: ChatMessage[],
  options: EngineOptions,
): Promise<EngineReply> {
  let last: Chunk = {}
  const text = await readStream(server, model.name, options, async function* (signal) {
    const llm = new MendedOllama(server, model, { ...options, signal })
    for await (const { raw, delta } of await llm.chat({ messages, stream: true })) {
      last = raw as Chunk
      yield { text: delta, thought: last.message?.thinking }
    }
  })
  const promptTokens = last.prompt_eval_count ?? 0
  return {
    text,
    usage: { promptTokens, outputTokens: last.eval_count ?? 0 },
    end: endOf(last),
    timed: { tokens: promptTokens, seconds: (last.prompt_eval_duration ?? 0) / 1e9 },
  }
}
