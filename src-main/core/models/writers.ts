import { totalmem } from 'node:os'
import { resolve } from 'node:path'
import { PinciteError, reasonOf, toProblem } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { formatBytes } from '../../contract/wording'
import type { Config } from '../base/config'
import type { Db } from '../store/connection'
import { getSetting } from '../store/settings'
import { chatModelOf, type EngineModel, speedOf } from './chat-model'
import type { LlamaEngine } from './llama/engine'
import { ggufAt, installedGgufs, isGgufPath, nameOfGguf } from './llama/files'
import { ggufChatModel } from './llama/model'
import { recommendedHere } from './machine'
import { isSuitable, pickChatModel } from './ollama/catalogue'
import { ollamaChatModel } from './ollama/model'
import { openaiChatModel } from './openai/chat'
import type { OpenaiServer } from './openai/server'
import type { ChatModel } from './ports'
import type { Servers } from './servers'

/** A chat model, or what the user can do to get one. `failure` is why none could be picked. */
export type ChatChoice = { model: ChatModel } | { model: null; advice: Notice; failure?: unknown }

type Parts = {
  config: Pick<Config, 'home' | 'chatModel' | 'openaiUrl'>
  db(): Db
  servers: Servers
  engine: LlamaEngine
}

/** With no name, the server's first model. llama-server calls its model by its file's whole path. */
async function modelOn(server: OpenaiServer, name: string | null): Promise<EngineModel> {
  const { address } = server
  const served = await server.chatModels()
  if (!served[0]) throw new PinciteError('model_missing', notice('server.noModels', { address }))
  const found =
    name === null
      ? served[0]
      : (served.find((model) => model.name === name) ??
        served.find((model) => nameOfGguf(model.name) === nameOfGguf(name)))
  if (found) return openaiChatModel(server, found)
  const models = served.map((model) => model.name).join(', ')
  throw new PinciteError('model_missing', notice('server.noSuchModel', { address, model: name ?? '', models }))
}

/** Which model writes the answers, and on which engine. */
export class Writers {
  readonly #parts: Parts
  /** Whether the user was last told of a chat model, by an answer or by the status. */
  isExpected = false

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** A name, the path of a GGUF file, `none`, or null to let Pincite pick. */
  get choice(): string | null {
    const { config, db } = this.#parts
    const saved = getSetting(db(), 'chatModel')
    // A server that the environment names comes with its own models.
    return config.chatModel ?? (config.openaiUrl && saved !== 'none' ? null : saved)
  }

  /** A model or a server that the user named must work, or this throws. With none named, quoting stands in. */
  async chosen(): Promise<ChatChoice> {
    const { choice } = this
    if (choice === 'none') return { model: null, advice: notice('setUp.turnedOff') }
    const chosen =
      choice === null && !this.#parts.servers.openai ? await this.#pick() : { model: await this.named(choice) }
    this.isExpected ||= chosen.model !== null
    return chosen
  }

  /** While an OpenAI-compatible server is set, every name is one of its models. */
  async named(name: string | null): Promise<ChatModel> {
    const { config, db, servers, engine } = this.#parts
    const { openai, ollama } = servers
    if (openai) return chatModelOf(db(), await modelOn(openai, name))
    const wanted = name ?? ''
    const file =
      installedGgufs(config.home).find((own) => own.name === wanted) ?? (isGgufPath(wanted) && ggufAt(resolve(wanted)))
    const model = file
      ? await ggufChatModel(db(), engine, file)
      : ollamaChatModel(ollama, await ollama.require(wanted, 'completion'))
    return chatModelOf(db(), model)
  }

  /** Ollama's best model if that is suitable, else the largest of Pincite's own, else whatever Ollama has. */
  async #pick(): Promise<ChatChoice> {
    const { config, db, servers } = this.#parts
    const theirs = await this.#pickInOllama().catch((failure: unknown) => ({ model: null, isSuitable: false, failure }))
    const [own] = installedGgufs(config.home).sort((a, b) => b.bytes - a.bytes)
    if (own && !theirs.isSuitable) return { model: await this.named(own.name) }
    if (theirs.model) return { model: chatModelOf(db(), ollamaChatModel(servers.ollama, theirs.model)) }
    const { file, bytes } = recommendedHere(db())
    const advice = notice('setUp.noModel', { model: nameOfGguf(file), size: formatBytes(bytes) })
    const failure = 'failure' in theirs ? theirs.failure : new PinciteError('model_missing', advice)
    return { model: null, advice: toProblem(failure).code === 'network_refused' ? reasonOf(failure) : advice, failure }
  }

  async #pickInOllama() {
    const { db, servers } = this.#parts
    const { ollama } = servers
    const timed = (await ollama.localModels()).map((model) => ({
      ...model,
      tokensPerSecond: speedOf(db(), { engine: 'ollama', name: model.name }),
    }))
    const memory = ollama.isRemote ? Number.POSITIVE_INFINITY : totalmem()
    const model = pickChatModel(timed, memory)
    // Ollama on another machine is the user's own choice.
    return { model, isSuitable: model !== null && (ollama.isRemote || isSuitable(model, memory)) }
  }
}
