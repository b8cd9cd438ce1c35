import type { Agent } from 'undici'
import { isAllowedHost, refusal } from './socket-guard'

/** The one HTTP client. It reaches allowed hosts only, follows no redirect and ignores proxy variables. */
export class Outbound {
  #agent: Agent | undefined

  async fetch(
    url: string,
    init: {
      method?: string
      headers?: Record<string, string>
      body?: string | AsyncIterable<Uint8Array>
      signal?: AbortSignal
    } = {},
  ): Promise<Response> {
    const { hostname } = new URL(url)
    if (!isAllowedHost(hostname)) throw refusal(hostname)
    const undici = await import('undici')
    // On a CPU, a model can take minutes over a long prompt before it sends its first byte.
    this.#agent ??= new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 })
    const headers = { ...(typeof init.body === 'string' && { 'content-type': 'application/json' }), ...init.headers }
    return (await undici.fetch(url, {
      ...init,
      headers,
      duplex: 'half',
      redirect: 'manual',
      dispatcher: this.#agent,
    })) as unknown as Response
  }

  async close(): Promise<void> {
    await this.#agent?.destroy()
  }
}
