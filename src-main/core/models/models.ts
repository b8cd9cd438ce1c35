import { totalmem } from 'node:os'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Config } from '../config'
import type { Db } from '../store/connection'
import { getSetting } from '../store/settings'
import { registerEmbedder, type VectorSpace } from '../store/vectors'
import { ollamaAddress, unbracketed } from './addresses'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER, findBuiltin } from './builtin-files'
import { embedderTraits, pickChatModel, recommendedFor } from './catalogue'
import { type ChatModel, chatModelOf } from './chat-model'
import type { Embedder } from './embedder'
import { OllamaServer } from './ollama-server'
import type { Bert } from './onnx'
import { Outbound } from './outbound'
import type { Reranker } from './reranker'
import { allowHosts } from './socket-guard'

/** A chat model, or what the user can do to get one. `failure` is why none could be picked. */
export type ChatChoice = { model: ChatModel } | { model: null; advice: string; failure?: unknown }

type EmbedElsewhere = (folder: string, texts: string[]) => Promise<number[][]>

const PULL = `ollama pull ${recommendedFor(totalmem()).chat.name}`

/** Which model fills each role. Heavy libraries load on first use, to keep them off the start-up path. */
export class Models {
  readonly outbound: Outbound
  readonly ollama: OllamaServer
  readonly #config: Config
  readonly #db: () => Db
  readonly #berts = new Map<string, Promise<Bert>>()
  readonly #closing = new AbortController()
  #chosenHost: string | null = null
  /** Whether the user was last told of a chat model, by an answer or by the status. */
  isWriterExpected = false

  constructor(config: Config, db: () => Db) {
    this.#config = config
    this.#db = db
    this.outbound = new Outbound(config.home)
    this.ollama = new OllamaServer(() => this.#serverAddress(), this.outbound, config.patienceMs.ollama)
    this.#closing.signal.addEventListener(
      'abort',
      allowHosts((hostname) => unbracketed(hostname) === this.#chosenHost),
    )
  }

  #serverAddress(): string {
    const chosen = getSetting(this.#db(), 'ollamaServer')
    this.#chosenHost = chosen && unbracketed(new URL(chosen).hostname)
    return chosen ?? ollamaAddress(this.#config.ollamaHost)
  }

  get chosenEmbedder(): string {
    return this.#config.embedModel ?? getSetting(this.#db(), 'embedModel') ?? 'builtin'
  }

  get chosenChatModel(): string | null {
    return this.#config.chatModel ?? getSetting(this.#db(), 'chatModel')
  }

  /** A model that the user named must work, or this throws. With none named, quoting stands in. */
  async chat(): Promise<ChatChoice> {
    const chosen = this.chosenChatModel
    if (chosen === 'none')
      return { model: null, advice: 'The chat model is turned off. Choose an Ollama model for written answers.' }
    if (chosen) return { model: chatModelOf(this.#db(), this.ollama, await this.ollama.require(chosen, 'completion')) }
    try {
      const picked = pickChatModel(await this.ollama.localModels(), totalmem())
      this.isWriterExpected ||= Boolean(picked)
      if (picked) return { model: chatModelOf(this.#db(), this.ollama, picked) }
      const advice = `Ollama has no local chat model. For written answers, run: ${PULL}`
      return { model: null, advice, failure: new PinciteError('model_missing', advice) }
    } catch (error) {
      const { code, message } = toProblem(error)
      if (code === 'network_refused') return { model: null, advice: message, failure: error }
      return {
        model: null,
        advice: `Ollama is not running. For written answers, start it or install it from ollama.com, then run: ${PULL}`,
        failure: error,
      }
    }
  }

  /** The embedder that is configured, known without loading it or asking Ollama. */
  vectorSpace(): VectorSpace | null {
    const embedModel = this.chosenEmbedder
    if (embedModel === 'none') return null
    if (embedModel === 'builtin')
      return this.builtinFolder(BUILTIN_EMBEDDER) ? { name: BUILTIN_EMBEDDER, englishOnly: true } : null
    return { name: embedModel.replace(/:latest$/, ''), englishOnly: embedderTraits(embedModel).englishOnly }
  }

  /** With `elsewhere`, the built-in embedder is run by that instead of in this process. */
  async embedder(elsewhere?: EmbedElsewhere): Promise<Embedder | null> {
    const space = this.vectorSpace()
    if (!space) return null
    const embedder =
      space.name === BUILTIN_EMBEDDER
        ? await this.#builtinEmbedder(space, elsewhere)
        : await this.#ollamaEmbedder(space)
    registerEmbedder(this.#db(), embedder.name, embedder.digest)
    return embedder
  }

  get rerankerName(): string | null {
    return this.chosenEmbedder !== 'none' && this.builtinFolder(BUILTIN_RERANKER) ? BUILTIN_RERANKER : null
  }

  async reranker(): Promise<Reranker | null> {
    if (!this.rerankerName) return null
    const { rerankerOver } = await import('./reranker')
    return rerankerOver(await this.#bert(BUILTIN_RERANKER))
  }

  builtinFolder(model: string): string | null {
    return findBuiltin(this.#config.modelFolders, model)
  }

  /** Ends any request that is under way. */
  async close(): Promise<void> {
    this.#closing.abort()
    await this.outbound.close()
  }

  async #builtinEmbedder(space: VectorSpace, elsewhere?: EmbedElsewhere): Promise<Embedder> {
    const [{ BuiltinEmbedding }, { embedWith }] = await Promise.all([
      import('./builtin-embedding'),
      import('./bert-embedding'),
    ])
    const embed = async (texts: string[]) =>
      elsewhere?.(this.builtinFolder(BUILTIN_EMBEDDER) ?? BUILTIN_EMBEDDER, texts) ??
      embedWith(await this.#bert(BUILTIN_EMBEDDER), texts)
    return { ...space, digest: 'quantized', model: new BuiltinEmbedding(embed) }
  }

  async #ollamaEmbedder(space: VectorSpace): Promise<Embedder> {
    const installed = await this.ollama.require(space.name, 'embedding')
    const { MendedOllamaEmbedding } = await import('./ollama-embedding')
    return {
      ...space,
      digest: installed.digest,
      model: new MendedOllamaEmbedding(this.ollama, installed, this.#closing.signal),
    }
  }

  #bert(model: string): Promise<Bert> {
    const loading =
      this.#berts.get(model) ?? import('./onnx').then(({ openBert }) => openBert(this.builtinFolder(model) ?? model))
    this.#berts.set(model, loading)
    loading.catch(() => this.#berts.delete(model))
    return loading
  }
}
