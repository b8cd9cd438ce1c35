import { z } from 'zod'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { isLoopback } from '../../network/addresses'
import type { Outbound } from '../../network/outbound'
import { promptTooLong } from '../failures'
import type { Access } from './address'

const LOOKUP_TIMEOUT_MS = 5000
const MOST_DETAIL_CHARS = 300
/** For a server that does not say. A request cannot widen the window, and some servers cut what overflows unseen. */
const ASSUMED = { contextTokens: 4096, lanes: 4 }
const TOO_LONG = /exceed_context_size|context_length_exceeded|context (?:length|size|window)|maximum model length/i
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b/i

const Count = z.number().positive().nullish().catch(null)
/** `meta` is llama-server's, and `max_model_len` vLLM's. */
const Listing = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      max_model_len: Count,
      meta: z.object({ n_params: Count, size: Count }).nullish().catch(null),
    }),
  ),
})
const LlamaProperties = z.object({ default_generation_settings: z.object({ n_ctx: Count }), total_slots: Count })
const StudioListing = z.object({
  models: z.array(
    z.object({ loaded_instances: z.array(z.object({ id: z.string(), config: z.object({ context_length: Count }) })) }),
  ),
})

export type ServedModel = {
  name: string
  bytes: number | null
  parameters: number | null
  statedContext: number | null
}

export function errorIn(body: unknown): PinciteError {
  const text = typeof body === 'string' ? body : JSON.stringify(body)
  if (TOO_LONG.test(text)) return promptTooLong()
  const detail = /"(?:message|error|detail)"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(text)?.[1] ?? text
  const values = { server: notice('server.generic'), detail: detail.slice(0, MOST_DETAIL_CHARS) }
  return new PinciteError('model_failed', notice('server.failed', values))
}

/** A server that speaks OpenAI's chat API: llama-server, LM Studio, Jan, vLLM. */
export class OpenaiServer {
  readonly title = notice('server.generic')
  readonly address: string
  readonly patienceMs: number
  readonly #key: string | undefined
  readonly #outbound: Outbound

  constructor({ address, key }: Access, outbound: Outbound, patienceMs: number) {
    this.address = address
    this.patienceMs = patienceMs
    this.#key = key
    this.#outbound = outbound
  }

  get isRemote(): boolean {
    return !isLoopback(new URL(this.address).hostname)
  }

  /** `path` is relative to the address. */
  async request(path: string, body: object | undefined, signal: AbortSignal): Promise<Response> {
    const { address } = this
    const headers: Record<string, string> = this.#key ? { authorization: `Bearer ${this.#key}` } : {}
    const init = { headers, signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) }
    const response = await this.#outbound.fetch('server', new URL(path, `${address}/`).href, init).catch((cause) => {
      if (signal.aborted && signal.reason?.name !== 'TimeoutError') throw signal.reason
      throw new PinciteError('server_unreachable', notice('server.unreachable', { server: this.title, address }), {
        cause,
      })
    })
    if (response.ok) return response
    const text = await response.text().catch(() => '')
    if (response.status === 401 || response.status === 403)
      throw new PinciteError('model_refused', notice('server.wantsKey', { address }))
    if (response.status === 404 && !body) throw this.#impostor()
    throw errorIn(text.startsWith('{') ? text : `HTTP ${response.status}`)
  }

  answers(): Promise<boolean> {
    return this.chatModels().then(
      () => true,
      () => false,
    )
  }

  async chatModels(): Promise<ServedModel[]> {
    const { data } = await this.#lookUp(Listing, 'models')
    return data
      .filter(({ id }) => data.length === 1 || !NOT_FOR_CHAT.test(id))
      .map(({ id, meta, max_model_len }) => ({
        name: id,
        bytes: meta?.size ?? null,
        parameters: meta?.n_params ?? null,
        statedContext: max_model_len ?? null,
      }))
  }

  /** The window that the model is loaded with, and how many requests are served at once. Each server says it its own way. */
  async capacityOf({ name, statedContext }: ServedModel): Promise<typeof ASSUMED> {
    if (statedContext) return { ...ASSUMED, contextTokens: statedContext }
    const llama = await this.#lookUp(LlamaProperties, '../props').catch(() => null)
    const studio = llama ? null : await this.#lookUp(StudioListing, '../api/v1/models').catch(() => null)
    const instance = studio?.models.flatMap(({ loaded_instances }) => loaded_instances).find(({ id }) => id === name)
    return {
      contextTokens:
        llama?.default_generation_settings.n_ctx ?? instance?.config.context_length ?? ASSUMED.contextTokens,
      lanes: llama?.total_slots ?? ASSUMED.lanes,
    }
  }

  #impostor = () => new PinciteError('server_unreachable', notice('server.impostor', { address: this.address }))

  async #lookUp<T>(schema: z.ZodType<T>, path: string): Promise<T> {
    const response = await this.request(path, undefined, AbortSignal.timeout(LOOKUP_TIMEOUT_MS))
    const parsed = schema.safeParse(await response.json().catch(() => null))
    if (parsed.success) return parsed.data
    throw this.#impostor()
  }
}
