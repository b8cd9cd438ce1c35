import { Ollama } from '@llamaindex/ollama'
import type { Usage } from '../../contract/answer'
import { PinciteError } from '../../contract/errors'
import { jsonLinesOf } from './json-lines'
import { KEEP_ALIVE, localName, type OllamaModel, type OllamaServer } from './ollama-server'
import { watchOver } from './watchdog'

export type ChatMessage = { role: 'system' | 'user' | 'assistant'; content: string }
export type WriteOptions = { maxTokens: number; signal: AbortSignal; onText?: (text: string) => void }
export type Written = {
  text: string
  usage: Usage
  /** `length`: the model was still writing when its limit was reached. */
  end: 'done' | 'length' | 'stopped'
  promptSeconds: number
}

/** A piece of a stream holds at least one token, so far more pieces than were allowed means a server that runs away. */
const OVERRUN = 4

type FinalChunk = {
  message: { thinking?: string }
  done: boolean
  done_reason: string
  prompt_eval_count: number
  prompt_eval_duration: number
  eval_count: number
}

/** The Ollama client would print a line that it cannot parse, and go on without it. */
async function* wellFormed(response: Response): AsyncGenerator<Uint8Array> {
  for await (const chunk of jsonLinesOf(response)) yield Buffer.from(`${JSON.stringify(chunk)}\n`)
}

/** LlamaIndex's Ollama, mended: it can be stopped, it does not think aloud, and a long prompt fails instead of being cut. */
class MendedOllama extends Ollama {
  constructor(server: OllamaServer, model: OllamaModel, contextTokens: number, { maxTokens, signal }: WriteOptions) {
    const unsendable = { think: false, truncate: false, shift: false, keep_alive: KEEP_ALIVE }
    super({
      model: localName(model),
      // Copying a source's words is the job, so there is no penalty on repeating them.
      options: { num_ctx: contextTokens, num_predict: maxTokens, temperature: 0, repeat_penalty: 1 },
      config: {
        host: server.address,
        async fetch(_url, init) {
          const response = await server.request(
            '/api/chat',
            { ...JSON.parse(String(init?.body)), ...unsendable },
            signal,
          )
          return new Response(wellFormed(response))
        },
      },
    })
  }
}

export async function writeWithOllama(
  server: OllamaServer,
  model: OllamaModel,
  contextTokens: number,
  messages: ChatMessage[],
  options: WriteOptions & { readingMs: number },
): Promise<Written> {
  const watchdog = watchOver(server, options.readingMs)
  const signal = AbortSignal.any([options.signal, watchdog.signal])
  let text = ''
  let pieces = 0
  let last: Partial<FinalChunk> = {}
  try {
    const llm = new MendedOllama(server, model, contextTokens, { ...options, signal })
    for await (const chunk of await llm.chat({ messages, stream: true })) {
      last = chunk.raw as Partial<FinalChunk>
      const isProgress = Boolean(chunk.delta?.trim() || last.message?.thinking)
      watchdog.heard(isProgress)
      if (isProgress && ++pieces > OVERRUN * options.maxTokens) throw new Error('it wrote on past its limit')
      text += chunk.delta ?? ''
      if (chunk.delta) options.onText?.(chunk.delta)
    }
  } catch (error) {
    watchdog.signal.throwIfAborted()
    if (error instanceof PinciteError) throw error
    if (!options.signal.aborted) {
      const reason =
        error instanceof Error && !/terminated|Did not receive/.test(error.message)
          ? error.message
          : 'the connection ended'
      throw new PinciteError('model_failed', `${model.name} stopped before it had finished (${reason}). Try again.`, {
        cause: error,
      })
    }
  } finally {
    watchdog.dismiss()
  }
  return {
    text,
    usage: { promptTokens: last.prompt_eval_count ?? 0, outputTokens: last.eval_count ?? 0 },
    end: !last.done ? 'stopped' : last.done_reason === 'length' ? 'length' : 'done',
    promptSeconds: (last.prompt_eval_duration ?? 0) / 1e9,
  }
}
