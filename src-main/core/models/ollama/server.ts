import { Readable } from 'node:stream'
import { z } from 'zod'
import { PinciteError } from '../../../contract/errors'
import { notice, verbatim } from '../../../contract/notice'
import { isLoopback } from '../../network/addresses'
import type { Outbound } from '../../network/outbound'
import { promptTooLong } from '../failures'

const LOOKUP_TIMEOUT_MS = 5000
/** For a model that does not say. Ollama itself caps this at what the model was trained for. */
const ASSUMED_CONTEXT_TOKENS = 8192
const FIRST_WITH_LOCAL_SUFFIX = '0.17.6'
const TITLE = verbatim('Ollama')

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
const Version = z.object({ version: z.string() })
type Tag = z.infer<typeof Tags>['models'][number]

export type OllamaModel = {
  name: string
  digest: string
  bytes: number
  /** The name to send. */
  wireName: string
  architecture: string
  parameters: number | null
  languages: string[] | null
  contextTokens: number
  capabilities: string[]
}

export const isCloudName = (name: string) => /:(?:.*-)?cloud$/i.test(name.trim())

export const cloudRefusal = (name: string) =>
  new PinciteError('model_refused', notice('ollama.cloudModel', { model: name }))

async function failureOf(response: Response): Promise<PinciteError> {
  const body = await response.text().catch(() => '')
  const reason = /"error"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1] ?? `HTTP ${response.status}`
  if (/exceeds the (?:available )?context/i.test(reason)) return promptTooLong()
  return new PinciteError(
    response.status === 404 ? 'model_missing' : 'model_failed',
    notice('server.failed', { server: TITLE, detail: reason }),
  )
}

/** Ollama: its address, its errors, and which of its models are safe to use. */
export class OllamaServer {
  readonly title = TITLE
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
        notice('server.unreachable', { server: TITLE, address: this.address }),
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
    const hasSuffix = await this.#takesLocalSuffix()
    // One broken model must not hide the others.
    const described = await Promise.all(tags.map((tag) => this.#describe(tag, hasSuffix).catch(() => null)))
    return described.filter((model) => model !== null)
  }

  async require(name: string, capability: 'completion' | 'embedding'): Promise<OllamaModel> {
    // Even a look-up of such a name would be forwarded.
    if (isCloudName(name)) throw cloudRefusal(name)
    const wanted = [name, `${name}:latest`].map((spelling) => spelling.toLowerCase())
    const tag = (await this.#tags()).find((installed) => wanted.includes(installed.name.toLowerCase()))
    if (!tag) throw new PinciteError('model_missing', notice('ollama.noSuchModel', { model: name }))
    const model = tag.remote_host ? null : await this.#describe(tag, await this.#takesLocalSuffix())
    if (!model) throw cloudRefusal(name)
    if (model.capabilities.includes(capability)) return model
    throw new PinciteError(
      'model_refused',
      notice(capability === 'embedding' ? 'model.notEmbedder' : 'model.notChat', { model: name }),
    )
  }

  async #lookUp<T>(schema: z.ZodType<T>, path: string, body?: object): Promise<T> {
    const response = await this.request(path, body, AbortSignal.timeout(LOOKUP_TIMEOUT_MS))
    const parsed = schema.safeParse(await response.json().catch(() => null))
    if (parsed.success) return parsed.data
    throw new PinciteError('ollama_unreachable', notice('ollama.impostor', { address: this.address }))
  }

  async #tags(): Promise<Tag[]> {
    return (await this.#lookUp(Tags, '/api/tags')).models
  }

  /** A build from source calls itself 0.0.0, and is taken for a recent one. */
  async #takesLocalSuffix(): Promise<boolean> {
    const { version } = await this.#lookUp(Version, '/api/version').catch(() => ({ version: '0.0.0' }))
    return version === '0.0.0' || version.localeCompare(FIRST_WITH_LOCAL_SUFFIX, 'en', { numeric: true }) >= 0
  }

  async #describe({ name, digest, size }: Tag, hasSuffix: boolean): Promise<OllamaModel | null> {
    const details = this.#details.get(digest) ?? (await this.#lookUp(Details, '/api/show', { model: name }))
    this.#details.set(digest, details)
    if (details.remote_host) return null
    const info = details.model_info ?? {}
    return {
      name,
      digest,
      bytes: size,
      // With the suffix Ollama itself refuses to forward a request, whatever the name has come to mean.
      wireName: hasSuffix ? `${name}:local` : name,
      architecture: String(info['general.architecture']),
      parameters: Number(info['general.parameter_count']) || null,
      languages: z.array(z.string()).safeParse(info['general.languages']).data ?? null,
      contextTokens: Number(info[`${info['general.architecture']}.context_length`] ?? ASSUMED_CONTEXT_TOKENS),
      capabilities: details.capabilities,
    }
  }
}
