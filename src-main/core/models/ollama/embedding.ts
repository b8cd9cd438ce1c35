import { OllamaEmbedding } from '@llamaindex/ollama'
import type { MessageContentDetail } from 'llamaindex'
import { z } from 'zod'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { VectorSpace } from '../../store/vectors'
import { meanDirection } from '../mean-direction'
import type { Embedder } from '../ports'
import { embedderTraits } from './catalogue'
import type { OllamaModel, OllamaServer } from './server'

/** Ollama sizes its batch by the window, so a small one saves memory. Passages fit well inside it. */
const WINDOW_TOKENS = 1024
const TIMEOUT_MS = 120_000
const SHORTEST_HALF_CHARS = 16

const Embedded = z.object({ embeddings: z.array(z.array(z.number()).min(1)) })

/** LlamaIndex's Ollama embedder, mended: batches, unit vectors, task prefixes, and no text cut off. */
class MendedOllamaEmbedding extends OllamaEmbedding {
  readonly #server: OllamaServer
  readonly #model: OllamaModel
  readonly #closing: AbortSignal

  constructor(server: OllamaServer, model: OllamaModel, closing: AbortSignal) {
    super({ model: model.wireName, config: { host: server.address } })
    this.#server = server
    this.#model = model
    this.#closing = closing
  }

  // The base class sets this as a field, so a method of the same name would never be called.
  override getTextEmbeddings = (texts: string[]) => this.#embed(texts, embedderTraits(this.#model.name).documentPrefix)

  override async getTextEmbedding(text: string): Promise<number[]> {
    return meanDirection(await this.getTextEmbeddings([text]))
  }

  override async getQueryEmbedding(query: MessageContentDetail): Promise<number[] | null> {
    if (query.type !== 'text') return null
    return meanDirection(await this.#embed([query.text], embedderTraits(this.#model.name).queryPrefix))
  }

  async #embed(texts: string[], prefix: string): Promise<number[][]> {
    try {
      return await this.#request(texts.map((text) => prefix + text))
    } catch (error) {
      const [only = ''] = texts
      const tooLong = error instanceof PinciteError && error.code === 'prompt_too_long'
      if (!tooLong || (texts.length === 1 && only.length < SHORTEST_HALF_CHARS)) throw error
      // One long text fails a whole batch. Alone, it is embedded in halves.
      const pieces = texts.length > 1 ? texts : [only.slice(0, only.length >> 1), only.slice(only.length >> 1)]
      const vectors = []
      for (const piece of pieces) vectors.push(...(await this.#embed([piece], prefix)))
      return texts.length > 1 ? vectors : [meanDirection(vectors)]
    }
  }

  async #request(input: string[]): Promise<number[][]> {
    const options = { num_ctx: Math.min(WINDOW_TOKENS, this.#model.contextTokens) }
    const body = { model: this.#model.wireName, input, truncate: false, options }
    const signal = AbortSignal.any([this.#closing, AbortSignal.timeout(TIMEOUT_MS)])
    const response = await this.#server.request('/api/embed', body, signal)
    const vectors = Embedded.safeParse(await response.json().catch(() => null)).data?.embeddings
    if (vectors?.length === input.length) return vectors
    throw new PinciteError('model_failed', notice('model.noVectors', { model: this.#model.name }))
  }
}

export async function ollamaEmbedder(
  server: OllamaServer,
  space: VectorSpace,
  closing: AbortSignal,
): Promise<Embedder> {
  const installed = await server.require(space.name, 'embedding')
  const model = new MendedOllamaEmbedding(server, installed, closing)
  return {
    ...space,
    digest: installed.digest,
    // Ollama spreads one request over the cores itself.
    lanes: 1,
    embedQuery: async (text) => (await model.getQueryEmbedding({ type: 'text', text })) ?? [],
    embedTexts: model.getTextEmbeddings,
  }
}
