import type { Agent } from 'undici'
import type { Connection } from '../../contract/status'
import { logConnection } from '../store/connection-log'
import { isLoopback } from './addresses'
import { isAllowedHost, refusal } from './socket-guard'

/** The one HTTP client. It reaches allowed hosts only, logs each request, follows no redirect and ignores proxies. */
export class Outbound {
  readonly #home: string
  #agent: Agent | undefined

  constructor(home: string) {
    this.#home = home
  }

  async fetch(
    purpose: Connection['purpose'],
    url: string,
    init: {
      method?: string
      headers?: Record<string, string>
      body?: string | AsyncIterable<Uint8Array>
      signal?: AbortSignal
    } = {},
  ): Promise<Response> {
    const { hostname, origin } = new URL(url)
    if (!isAllowedHost(hostname)) throw refusal(hostname)
    try {
      logConnection(this.#home, origin, purpose)
    } catch (error) {
      // On a full disk the library can still be asked, but nothing leaves the machine unrecorded.
      if (!isLoopback(hostname)) throw error
    }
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
