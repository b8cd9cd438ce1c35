import type { Db } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'
import type { ChatMessage, WriteOptions, Written } from './ollama-chat'
import { KEEP_ALIVE, localName, type OllamaModel, type OllamaServer } from './ollama-server'

/** From this size, a model can follow a format and name line numbers. Smaller ones do worse when asked to. */
const CAPABLE_PARAMETERS = 3e9
/** One size for each kind of model, because Ollama reloads a model whenever it changes. */
const WINDOW_TOKENS = { small: 4096, capable: 8192 }
/** Shorter prompts are timed too roughly to learn from. */
const TIMED_PROMPT_TOKENS = 100
const ASSUMED_TOKENS_PER_SECOND = 40
/** Far slower than any machine that is usable: only a hang takes longer. */
const MOST_MS_PER_PROMPT_CHARACTER = 100

export type ChatModel = {
  name: string
  capable: boolean
  contextTokens: number
  /** How fast it reads a prompt on this machine, from its earlier answers. */
  promptTokensPerSecond: number
  /** Has Ollama bring the model into memory. */
  load(signal: AbortSignal): Promise<void>
  write(messages: ChatMessage[], options: WriteOptions): Promise<Written>
}

export function chatModelOf(db: Db, server: OllamaServer, model: OllamaModel): ChatModel {
  const capable = model.parameters >= CAPABLE_PARAMETERS
  const contextTokens = Math.min(model.contextTokens, WINDOW_TOKENS[capable ? 'capable' : 'small'])
  const speedKey = `promptSpeed:${model.name}` as const
  const knownSpeed = () => Number(getSetting(db, speedKey))

  function recordSpeed({ usage, promptSeconds }: Written): void {
    if (usage.promptTokens < TIMED_PROMPT_TOKENS || promptSeconds <= 0) return
    const measured = usage.promptTokens / promptSeconds
    const known = knownSpeed()
    // Cached tokens count as read, which makes a repeated prompt look far faster than the machine is.
    setSetting(db, speedKey, String(known ? (known + Math.min(measured, 1.5 * known)) / 2 : measured))
  }

  return {
    name: model.name,
    capable,
    contextTokens,
    get promptTokensPerSecond() {
      return knownSpeed() || ASSUMED_TOKENS_PER_SECOND
    },
    async load(signal) {
      const request = { model: localName(model), keep_alive: KEEP_ALIVE, options: { num_ctx: contextTokens } }
      await (await server.request('/api/generate', request, signal)).text()
    },
    async write(messages, options) {
      const { writeWithOllama } = await import('./ollama-chat')
      const readingMs = MOST_MS_PER_PROMPT_CHARACTER * messages.reduce((sum, { content }) => sum + content.length, 0)
      const written = await writeWithOllama(server, model, contextTokens, messages, { ...options, readingMs })
      recordSpeed(written)
      return written
    },
  }
}
