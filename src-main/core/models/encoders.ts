import { statSync } from 'node:fs'
import { type Notice, notice } from '../../contract/notice'
import type { Runtime } from '../../contract/status'
import type { Config } from '../base/config'
import type { Db } from '../store/connection'
import { getSetting } from '../store/settings'
import { registerEmbedder, type VectorSpace } from '../store/vectors'
import { WORKERS, type WorkerPool } from '../workers/pool'
import { embedderTraits } from './ollama/catalogue'
import type { OllamaServer } from './ollama/server'
import { ENGLISH_EMBEDDER, KNOWN_ENCODERS } from './onnx/catalogue'
import { embedWith } from './onnx/embedding'
import { installedEncoders } from './onnx/files'
import { EMBED_JOB } from './onnx/jobs'
import { type InstalledEncoder, isEnglishOnly, type Manifest } from './onnx/manifest'
import { OpenSessions } from './onnx/open-sessions'
import { entailerOver, rerankerOver } from './onnx/pairs'
import { COULD_BE_NATIVE, usualRuntime } from './onnx/runtime'
import type { Session } from './onnx/session'
import type { Embedder, Entailer, Reranker } from './ports'

type Parts = {
  config: Pick<Config, 'embedModel' | 'modelFolders' | 'idleMs'>
  db(): Db
  workers: WorkerPool
  ollama: OllamaServer
  closing: AbortSignal
}
/** What a model has to be able to read. */
export type Reach = Manifest['languages']

const isKnown = ({ manifest }: InstalledEncoder) => KNOWN_ENCODERS.some(({ source }) => source === manifest.source)
const spaceOf = ({ manifest }: InstalledEncoder) => ({ name: manifest.source, englishOnly: isEnglishOnly(manifest) })

/** The English embedder's vectors were released under this word. */
const digestOf = ({ manifest, weights }: InstalledEncoder) =>
  manifest.source === ENGLISH_EMBEDDER.source
    ? 'quantized'
    : JSON.stringify([statSync(weights).size, manifest.pooling, manifest.prefixes, manifest.windowTokens])

/** Which models embed, rerank and judge entailment. Their libraries load on first use, off the start-up path. */
export class Encoders {
  readonly #parts: Parts
  readonly #sessions: OpenSessions

  constructor(parts: Parts) {
    this.#parts = parts
    this.#sessions = new OpenSessions(parts.config.idleMs.encoder)
  }

  /** `builtin`, `none`, an encoder that the user has added, or a model of Ollama's. */
  get choice(): string {
    return this.#parts.config.embedModel ?? getSetting(this.#parts.db(), 'embedModel') ?? 'builtin'
  }

  installed(): InstalledEncoder[] {
    return installedEncoders(this.#parts.config.modelFolders)
  }

  /** What runs the built-in models, and what to say if that is the slow way. */
  async runtime(): Promise<{ runtime: Runtime; advice: Notice[] }> {
    const runtime = await usualRuntime()
    const isAvoidable = runtime === 'wasm' && COULD_BE_NATIVE && this.choice !== 'none'
    return { runtime, advice: isAvoidable ? [notice('model.slowRuntime')] : [] }
  }

  /** Throws unless this could be the choice. */
  async require(choice: string): Promise<void> {
    const isHere = this.installed().some(({ manifest }) => manifest.role === 'embed' && manifest.source === choice)
    if (choice !== 'none' && choice !== 'builtin' && !isHere) await this.#parts.ollama.require(choice, 'embedding')
  }

  /** The embedders in use, known without loading them. One for English alone comes first, as it reads that best. */
  vectorSpaces(): VectorSpace[] {
    const { choice } = this
    if (choice === 'none') return []
    const spaces = this.installed()
      .filter(({ manifest }) => manifest.role === 'embed')
      .filter((encoder) => (choice === 'builtin' ? isKnown(encoder) : encoder.manifest.source === choice))
      .map(spaceOf)
    if (choice === 'builtin' || spaces.length > 0)
      return spaces.sort((a, b) => Number(b.englishOnly) - Number(a.englishOnly))
    return [{ name: choice.replace(/:latest$/, ''), englishOnly: embedderTraits(choice).englishOnly }]
  }

  /** With `inWorkers`, a built-in model embeds its texts outside this process, until that signal stops it. */
  async embedder(space: VectorSpace, inWorkers?: AbortSignal): Promise<Embedder> {
    const encoder = this.installed().find(({ manifest }) => manifest.source === space.name)
    const { ollama, closing, db } = this.#parts
    const embedder = encoder
      ? this.#onnxEmbedder(encoder, inWorkers)
      : await (await import('./ollama/embedding')).ollamaEmbedder(ollama, space, closing)
    registerEmbedder(db(), embedder.name, embedder.digest)
    return embedder
  }

  /** One that the user has added comes before the catalogue's, and for English one that is made for it. */
  encoderFor(role: 'rerank' | 'entail', reach: Reach): InstalledEncoder | null {
    if (this.choice === 'none') return null
    const rank = (encoder: InstalledEncoder) =>
      2 * Number(isKnown(encoder)) + Number(encoder.manifest.languages !== reach)
    const able = this.installed().filter(
      ({ manifest }) => manifest.role === role && (reach === 'english' || !isEnglishOnly(manifest)),
    )
    return able.sort((a, b) => rank(a) - rank(b))[0] ?? null
  }

  async reranker(reach: Reach): Promise<Reranker | null> {
    const encoder = this.encoderFor('rerank', reach)
    return encoder && rerankerOver(await this.#session(encoder), encoder)
  }

  async entailer(reach: Reach): Promise<Entailer | null> {
    const encoder = this.encoderFor('entail', reach)
    return encoder && entailerOver(await this.#session(encoder), encoder)
  }

  #onnxEmbedder(encoder: InstalledEncoder, signal: AbortSignal | undefined): Embedder {
    const here = async (kind: 'query' | 'text', texts: string[]) =>
      embedWith(await this.#session(encoder), encoder.manifest, kind, texts)
    return {
      ...spaceOf(encoder),
      digest: digestOf(encoder),
      lanes: WORKERS,
      embedQuery: async (text) => (await here('query', [text]))[0] ?? [],
      embedTexts: (texts) =>
        signal ? this.#parts.workers.run(EMBED_JOB, { encoder, texts }, { signal }) : here('text', texts),
    }
  }

  #session(encoder: InstalledEncoder): Promise<Session> {
    return this.#sessions.get(`${encoder.weights} ${digestOf(encoder)}`, encoder)
  }
}
