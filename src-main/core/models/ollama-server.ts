import { Readable } from 'node:stream'
import { z } from 'zod'
import { PinciteError } from '../../contract/errors'
import { isLoopback } from './addresses'
import type { Outbound } from './outbound'

const LOOKUP_TIMEOUT_MS = 5000
export const KEEP_ALIVE = '30m'
const DEFAULT_CONTEXT_TOKENS = 2048

const Tags = z.object({
  models: z.array(
    z.object({ name: z.string(), digest: z.string(), size: z.number(), remote_host: z.string().optional() }),
  ),
})
const Details = z.object({
  capabilities: z.array(z.string()).default([]),
  remote_host: z.string().optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
})
type Tag = z.infer<typeof Tags>['models'][number]

export type OllamaModel = {
  name: string
  digest: string
  bytes: number
  parameters: number
  contextTokens: number
  capabilities: string[]
}

export const isCloudName = (name: string) => /:(?:.*-)?cloud$/i.test(name.trim())
/** With this suffix Ollama itself refuses to forward a request, whatever the name has come to mean. */
export const localName = ({ name }: OllamaModel) => `${name}:local`

export const cloudRefusal = (name: string) =>
  new PinciteError(
    'model_refused',
    `${name} runs in Ollama's cloud, so your documents would leave this machine. Choose a local model.`,
  )

async function failureOf(response: Response): Promise<PinciteError> {
  const body = await response.text().catch(() => '')
  const reason = /"error"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1] ?? `HTTP ${response.status}`
  if (/exceeds the (?:available )?context/i.test(reason)) {
    return new PinciteError(
      'prompt_too_long',
      "The text is longer than the model's window, and Pincite never cuts it unseen.",
    )
  }
  return new PinciteError(
    response.status === 404 ? 'model_missing' : 'model_failed',
    `Ollama answered with an error: ${reason}`,
  )
}

/** Ollama: its address, its errors, and which of its models are safe to use. */
export class OllamaServer {
  readonly patienceMs: number
  readonly #address: () => string
  readonly #outbound: Outbound
  readonly #details = new Map<string, z.infer<typeof Details>>()

  constructor(address: () => string, outbound: Outbound, patienceMs: number) {
    this.patienceMs = patienceMs
    this.#address = address
    this.#outbound = outbound
  }

  get address(): string {
    return this.#address()
  }

  get isRemote(): boolean {
    return !isLoopback(new URL(this.address).hostname)
  }

  async request(path: string, body: object | undefined, signal: AbortSignal): Promise<Response> {
    const url = this.address + path
    const init = body
      ? { method: 'POST', body: body instanceof Readable ? body : JSON.stringify(body), signal }
      : { signal }
    const response = await this.#outbound.fetch(path === '/api/pull' ? 'pull' : 'ollama', url, init).catch((cause) => {
      if (signal.aborted && signal.reason?.name !== 'TimeoutError') throw signal.reason
      throw new PinciteError(
        'ollama_unreachable',
        `Ollama does not answer at ${this.address}. Start it and try again.`,
        { cause },
      )
    })
    if (!response.ok) throw await failureOf(response)
    return response
  }

  answers(): Promise<boolean> {
    return this.#tags().then(
      () => true,
      () => false,
    )
  }

  /** Installed models that run on this machine. */
  async localModels(): Promise<OllamaModel[]> {
    const tags = (await this.#tags()).filter((tag) => !isCloudName(tag.name) && !tag.remote_host)
    // One broken model must not hide the others.
    const described = await Promise.all(tags.map((tag) => this.#describe(tag).catch(() => null)))
    return described.filter((model) => model !== null)
  }

  async require(name: string, capability: 'completion' | 'embedding'): Promise<OllamaModel> {
    // Even a look-up of such a name would be forwarded.
    if (isCloudName(name)) throw cloudRefusal(name)
    const wanted = [name, `${name}:latest`].map((spelling) => spelling.toLowerCase())
    const tag = (await this.#tags()).find((installed) => wanted.includes(installed.name.toLowerCase()))
    if (!tag) throw new PinciteError('model_missing', `Ollama has no model named ${name}. Run: ollama pull ${name}`)
    const model = tag.remote_host ? null : await this.#describe(tag)
    if (!model) throw cloudRefusal(name)
    if (model.capabilities.includes(capability)) return model
    throw new PinciteError(
      'model_refused',
      `${name} is not ${capability === 'embedding' ? 'an embedding' : 'a chat'} model.`,
    )
  }

  async #lookUp<T>(schema: z.ZodType<T>, path: string, body?: object): Promise<T> {
    const response = await this.request(path, body, AbortSignal.timeout(LOOKUP_TIMEOUT_MS))
    const parsed = schema.safeParse(await response.json().catch(() => null))
    if (parsed.success) return parsed.data
    throw new PinciteError('ollama_unreachable', `The program at ${this.address} does not answer as Ollama does.`)
  }

  async #tags(): Promise<Tag[]> {
    return (await this.#lookUp(Tags, '/api/tags')).models
  }

  async #describe({ name, digest, size }: Tag): Promise<OllamaModel | null> {
    const details = this.#details.get(digest) ?? (await this.#lookUp(Details, '/api/show', { model: name }))
    this.#details.set(digest, details)
    if (details.remote_host) return null
    const info = details.model_info ?? {}
    return {
      name,
      digest,
      bytes: size,
      parameters: Number(info['general.parameter_count'] ?? 0),
      contextTokens: Number(info[`${info['general.architecture']}.context_length`] ?? DEFAULT_CONTEXT_TOKENS),
      capabilities: details.capabilities,
    }
  }
}
