import { notice } from '../../contract/notice'
import type { Db } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'
import { unfinished } from './failures'
import type { ChatMessage, ChatModel, ChatTraits, WriteOptions, Written } from './ports'
import { withoutThoughts } from './thoughts'

/** From this size, a model can follow a format and name line numbers. Smaller ones do worse when asked to. */
const CAPABLE_PARAMETERS = 3e9
/** One size for each kind of model, because a server may reload a model whenever it changes. */
const WINDOW_TOKENS = { small: 4096, capable: 8192, fast: 32_768 }
/** A model that reads this many tokens a second can fill the largest window, and its machine has the memory for it. */
const FAST_TOKENS_PER_SECOND = 800
/** Shorter prompts are timed too roughly to learn from. */
const TIMED_PROMPT_TOKENS = 100
const ASSUMED_TOKENS_PER_SECOND = 40
/** Far slower than any machine that is usable: only a hang takes longer. */
const MOST_MS_PER_PROMPT_CHARACTER = 100
/** What a model that cannot be kept from thinking may spend on it, beside its answer. */
const THINKING_TOKENS = 2000

export type EngineOptions = WriteOptions & {
  contextTokens: number
  /** The most that reading the prompt should take. */
  readingMs: number
}
export type EngineReply = Written & { timed: { tokens: number; seconds: number } }

/** A chat model as its engine offers it. */
export type EngineModel = ChatTraits & {
  /** `apart`: it may think, and its engine keeps that out of the text. `maybeAloud`: the text may start with thoughts. */
  thinking: 'never' | 'apart' | 'maybeAloud'
  load(contextTokens: number, signal: AbortSignal): Promise<void>
  write(messages: ChatMessage[], options: EngineOptions): Promise<EngineReply>
}

type Named = Pick<ChatTraits, 'engine' | 'name'>

/** Released libraries hold the speeds of Ollama's models under their bare names. */
const keyOf = ({ engine, name }: Named) => (engine === 'ollama' ? name : `${engine}:${name}`)

/** Tokens of prompt a second. Null until the model has been timed. */
export const speedOf = (db: Db, model: Named) => Number(getSetting(db, `promptSpeed:${keyOf(model)}`)) || null

function recordSpeed(db: Db, model: Named, { tokens, seconds }: EngineReply['timed']): void {
  if (tokens < TIMED_PROMPT_TOKENS || seconds <= 0) return
  const measured = tokens / seconds
  const known = speedOf(db, model)
  // A server counts cached tokens as read, which makes a repeated prompt look far faster than the machine is.
  const speed = known ? (known + Math.min(measured, 1.5 * known)) / 2 : measured
  setSetting(db, `promptSpeed:${keyOf(model)}`, String(speed))
}

/** Adds what is the same for every engine: the window, the record of speed, and keeping thoughts out of answers. */
export function chatModelOf(db: Db, { load, write, thinking, ...traits }: EngineModel): ChatModel {
  // An unknown size does not mean a small one: the servers that do not say are those that run large models.
  const capable = (traits.parameters ?? CAPABLE_PARAMETERS) >= CAPABLE_PARAMETERS
  function windowTokens(): number {
    const isFast = (speedOf(db, traits) ?? 0) >= FAST_TOKENS_PER_SECOND
    return Math.min(traits.contextTokens, capable ? WINDOW_TOKENS[isFast ? 'fast' : 'capable'] : WINDOW_TOKENS.small)
  }
  const habitKey = `thinksAloud:${keyOf(traits)}` as const
  return {
    ...traits,
    capable,
    get contextTokens() {
      return windowTokens()
    },
    get isTimed() {
      return speedOf(db, traits) !== null
    },
    get promptTokensPerSecond() {
      return speedOf(db, traits) ?? ASSUMED_TOKENS_PER_SECOND
    },
    load: (signal) => load(windowTokens(), signal),
    async write(messages, options) {
      const habit = getSetting(db, habitKey)
      const mayThinkAloud = habit === null ? thinking === 'maybeAloud' : habit === 'yes'
      const mayThink = (mayThinkAloud || thinking === 'apart') && options.maxTokens > 1
      const filter = withoutThoughts(mayThinkAloud, options.onText)
      const { timed, usage, end } = await write(messages, {
        ...options,
        onText: filter.hear,
        maxTokens: options.maxTokens + (mayThink ? THINKING_TOKENS : 0),
        contextTokens: windowTokens(),
        readingMs: MOST_MS_PER_PROMPT_CHARACTER * messages.reduce((sum, { content }) => sum + content.length, 0),
      })
      recordSpeed(db, traits, timed)
      const { text, hasThought } = filter.finish(end === 'done')
      if (hasThought && habit !== 'yes') setSetting(db, habitKey, 'yes')
      if (!hasThought && mayThinkAloud && end === 'done' && habit === null) setSetting(db, habitKey, 'no')
      if (end === 'length' && !text.trim() && options.maxTokens > 1)
        throw unfinished(traits.name, notice('model.onlyThought'))
      return { text, usage, end }
    },
  }
}
