import type { OllamaModel } from './ollama-server'

// What Pincite knows about particular models. This is data: newer models belong here as they appear.

const CHAT_MODELS = [
  { name: 'qwen3.5:9b', bytes: 6.6e9, leastMemory: 15e9 },
  { name: 'qwen3.5:4b', bytes: 3.4e9, leastMemory: 7e9 },
]
const SMALLEST_CHAT_MODEL = { name: 'qwen3.5:2b', bytes: 2.7e9 }
const MULTILINGUAL_EMBEDDER = { name: 'embeddinggemma', bytes: 622e6 }

export function recommendedFor(memoryBytes: number) {
  const { name, bytes } = CHAT_MODELS.find(({ leastMemory }) => memoryBytes >= leastMemory) ?? SMALLEST_CHAT_MODEL
  return { chat: { name, bytes }, embed: MULTILINGUAL_EMBEDDER }
}

const PREFERRED_FAMILIES = /^(?:qwen3\.5|gemma4)\b/i
const SPECIALISED = /code|llava|moondream|guard|ocr|sql|math|rerank|[:-](?:base|text)\b/i
/** The share of memory that a model's weights may take and leave room for everything else. */
const MEMORY_SHARE = 0.45
/** Beyond this size a CPU is slow, so a larger model is only picked when there is no other. */
const BRISK_BYTES = 10e9

/** The installed model best suited to answering from documents on this machine. */
export function pickChatModel(installed: readonly OllamaModel[], memoryBytes: number): OllamaModel | null {
  const fits = (model: OllamaModel) => model.bytes <= Math.min(MEMORY_SHARE * memoryBytes, BRISK_BYTES)
  const merit = (model: OllamaModel) =>
    fits(model) ? model.bytes * (PREFERRED_FAMILIES.test(model.name) ? 2 : 1) : -model.bytes
  const [best] = installed
    .filter((model) => model.capabilities.includes('completion'))
    .toSorted((a, b) => Number(SPECIALISED.test(a.name)) - Number(SPECIALISED.test(b.name)) || merit(b) - merit(a))
  return best ?? null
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
