import type { Usage } from '../../contract/answer'
import type { Engine } from '../../contract/status'
import type { VectorSpace } from '../store/vectors'

// What the rest of the core knows of models. Each engine's folder makes these.

export type ChatMessage = { role: 'system' | 'user' | 'assistant'; content: string }
export type WriteOptions = {
  maxTokens: number
  signal: AbortSignal
  onText?: (text: string) => void
  /** A JSON schema that the text is held to, by a grammar. Some servers ignore it, so the text is still to be validated. */
  schema?: object
}
export type Written = {
  text: string
  usage: Usage
  /** `length`: the model was still writing when its limit was reached. */
  end: 'done' | 'length' | 'stopped'
}

/** What a chat model states of itself. Null where it does not say. */
export type ChatTraits = {
  name: string
  engine: Engine
  parameters: number | null
  contextTokens: number
  /** ISO 639 codes. */
  languages: string[] | null
  /** The other machine that it runs on. */
  sentTo: string | null
  /** How many answers it writes at once. */
  lanes: number
}

export type ChatModel = ChatTraits & {
  /** It can follow a format and name line numbers. */
  capable: boolean
  /** How fast it reads a prompt, from its earlier answers. */
  promptTokensPerSecond: number
  /** Until it is, that speed is a guess. */
  isTimed: boolean
  /** Brings it into memory. */
  load(signal: AbortSignal): Promise<void>
  /** A stop keeps what was written so far. A prompt that does not fit fails with `prompt_too_long`, and is never cut. */
  write(messages: ChatMessage[], options: WriteOptions): Promise<Written>
}

/** Its vectors have unit length, and are stored under its name. */
export type Embedder = VectorSpace & {
  /** Changes when the weights do. */
  digest: string
  /** How many batches are worth running at once. */
  lanes: number
  embedQuery(text: string): Promise<number[]>
  embedTexts(texts: string[]): Promise<number[][]>
}

export type Reranker = {
  englishOnly: boolean
  /** How well each text answers the question, as a logit: above 0 it more likely does than not. */
  score(question: string, texts: readonly string[], signal: AbortSignal): Promise<number[]>
}

/** The three add up to 1. */
export type Entailment = { entailment: number; neutral: number; contradiction: number }
export type Entailer = {
  englishOnly: boolean
  /** How each premise bears on the claim. */
  judge(claim: string, premises: readonly string[], signal: AbortSignal): Promise<Entailment[]>
}
