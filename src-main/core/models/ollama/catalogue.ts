import type { OllamaModel } from './server'

// What Pincite knows about particular models of Ollama's. This is data: newer models belong here as they appear.

export const MULTILINGUAL_EMBEDDER = { name: 'embeddinggemma', bytes: 622e6 }

/** They answer well from documents, and do not think when they are told not to. */
export const PREFERRED_FAMILIES = /^(?:qwen3\.5|gemma4)\b/i
const SPECIALISED = /code|llava|moondream|guard|ocr|sql|math|rerank|[:-](?:base|text)\b/i
/** The share of memory that a model's weights may take and leave room for everything else. */
const MEMORY_SHARE = 0.45
/** Below this many parameters, a model's answers are seldom better than a quotation. */
const USEFUL_PARAMETERS = 1e9
/** A model is slow if it has been timed below this many tokens of prompt a second, or else if it is larger than this. */
const BRISK = { tokensPerSecond: 20, bytes: 10e9 }

export type Timed = OllamaModel & { tokensPerSecond?: number | null }

const isSlow = ({ tokensPerSecond, bytes }: Timed) =>
  tokensPerSecond ? tokensPerSecond < BRISK.tokensPerSecond : bytes > BRISK.bytes

/** What speaks against a model, the gravest first. */
const faultsOf = (model: Timed, memoryBytes: number) => [
  model.bytes > MEMORY_SHARE * memoryBytes,
  SPECIALISED.test(model.name),
  (model.parameters ?? USEFUL_PARAMETERS) < USEFUL_PARAMETERS,
]

export const isSuitable = (model: Timed, memoryBytes: number) => !faultsOf(model, memoryBytes).includes(true)

/** The installed model best suited to answering from documents. A slow one is picked only for want of a suitable one. */
export function pickChatModel(installed: readonly Timed[], memoryBytes: number): Timed | null {
  function ranked(model: Timed) {
    const faults = [...faultsOf(model, memoryBytes), isSlow(model)]
    const isHeavy = faults[0] || isSlow(model)
    return {
      model,
      gravity: faults.reduce((sum, fault) => 2 * sum + Number(fault), 0),
      merit: isHeavy ? -model.bytes : model.bytes * (PREFERRED_FAMILIES.test(model.name) ? 2 : 1),
    }
  }
  const [best] = installed
    .filter((model) => model.capabilities.includes('completion'))
    .map(ranked)
    .sort((a, b) => a.gravity - b.gravity || b.merit - a.merit)
  return best?.model ?? null
}

type EmbedderTraits = { englishOnly: boolean; queryPrefix: string; documentPrefix: string }

const EMBEDDERS: [RegExp, Partial<EmbedderTraits>][] = [
  [/nomic-embed-text-v2/, { queryPrefix: 'search_query: ', documentPrefix: 'search_document: ' }],
  [/nomic-embed-text/, { englishOnly: true, queryPrefix: 'search_query: ', documentPrefix: 'search_document: ' }],
  [/embeddinggemma/, { queryPrefix: 'task: search result | query: ', documentPrefix: 'title: none | text: ' }],
  [/qwen3-embedding/, { queryPrefix: 'Instruct: Find the passages that answer the question\nQuery:' }],
  [/multilingual-e5/, { queryPrefix: 'query: ', documentPrefix: 'passage: ' }],
  [/\be5\b/, { englishOnly: true, queryPrefix: 'query: ', documentPrefix: 'passage: ' }],
  [/multilingual|arctic-embed2|-zh\b/, {}],
  [/all-minilm|mxbai-embed|arctic-embed|bge-(?:small|base|large)|granite-embedding(?!:278m)/, { englishOnly: true }],
]

export const embedderTraits = (name: string): EmbedderTraits => ({
  englishOnly: false,
  queryPrefix: '',
  documentPrefix: '',
  ...EMBEDDERS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1],
})
