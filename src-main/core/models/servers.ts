import type { Config } from '../base/config'
import { unbracketed } from '../network/addresses'
import type { Outbound } from '../network/outbound'
import { allowHosts } from '../network/socket-guard'
import type { Db } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'
import { chosenOllamaAddress, ollamaAddress } from './ollama/address'
import { OllamaServer } from './ollama/server'
import { accessFor, chooseAccess, openaiAddress } from './openai/address'
import { OpenaiServer } from './openai/server'

export type ServerKind = 'ollama' | 'openai'
type Settings = Pick<Config, 'home' | 'ollamaHost' | 'openaiUrl' | 'openaiKey' | 'patienceMs'>

export const addressOf = (kind: ServerKind, value: string) =>
  (kind === 'ollama' ? chosenOllamaAddress : openaiAddress)(value)

/** The model servers. This process may reach another machine only for as long as the user has one of them there. */
export class Servers {
  readonly ollama: OllamaServer
  readonly #config: Settings
  readonly #db: () => Db
  readonly #outbound: Outbound
  readonly #hosts = new Map<ServerKind, string | null>()

  constructor(config: Settings, db: () => Db, outbound: Outbound, closing: AbortSignal) {
    this.#config = config
    this.#db = db
    this.#outbound = outbound
    const address = () => this.#allowed('ollama', getSetting(db(), 'ollamaServer')) ?? ollamaAddress(config.ollamaHost)
    this.ollama = new OllamaServer(address, outbound, config.patienceMs.model)
    closing.addEventListener(
      'abort',
      allowHosts((hostname) => [...this.#hosts.values()].includes(unbracketed(hostname))),
    )
  }

  /** Null unless one is set. Throws if the environment names a machine that the user has not chosen. */
  get openai(): OpenaiServer | null {
    const access = accessFor(this.#config)
    this.#allowed('openai', access?.address ?? null)
    return access && new OpenaiServer(access, this.#outbound, this.#config.patienceMs.model)
  }

  async choose(kind: ServerKind, value: string | null, key?: string): Promise<void> {
    const address = value && addressOf(kind, value)
    if (kind === 'ollama') setSetting(this.#db(), 'ollamaServer', address)
    else await chooseAccess(this.#config.home, address ? { address, key } : null)
    this.#allowed(kind, address)
  }

  #allowed(kind: ServerKind, address: string | null): string | null {
    this.#hosts.set(kind, address && unbracketed(new URL(address).hostname))
    return address
  }
}
