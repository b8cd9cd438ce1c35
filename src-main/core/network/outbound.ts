import type { Dispatcher } from 'undici'
import type { Connection } from '../../contract/status'
import type { Proxies } from '../base/config'
import { logConnection } from '../store/connection-log'
import { isLoopback, unbracketed } from './addresses'
import { allowingHosts, isAllowedHost, refusal } from './socket-guard'

type Init = {
  method?: string
  headers?: Record<string, string>
  body?: string | AsyncIterable<Uint8Array>
  signal?: AbortSignal
}

/** On a CPU, a model can take minutes over a long prompt before it sends its first byte. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 }

const withScheme = (proxy = '') => (proxy && !proxy.includes('://') ? `http://${proxy}` : proxy)

/**
 * The one HTTP client. It reaches allowed hosts only, logs each request and follows no redirect. Only downloads go
 * through a proxy, as they alone carry no text of the user's.
 */
export class Outbound {
  readonly #home: string
  readonly #proxies: Required<Proxies>
  #direct: Dispatcher | undefined
  #proxied: Dispatcher | undefined

  constructor(home: string, { httpProxy, httpsProxy, noProxy = '' }: Proxies = {}) {
    this.#home = home
    this.#proxies = { httpProxy: withScheme(httpProxy), httpsProxy: withScheme(httpsProxy), noProxy }
  }

  async fetch(purpose: Connection['purpose'], url: string, init: Init = {}): Promise<Response> {
    const { hostname, origin } = new URL(url)
    if (!isAllowedHost(hostname)) throw refusal(hostname)
    try {
      logConnection(this.#home, origin, purpose)
    } catch (error) {
      // On a full disk the library can still be asked, but nothing leaves the machine unrecorded.
      if (!isLoopback(hostname)) throw error
    }
    const undici = await import('undici')
    const headers = { ...(typeof init.body === 'string' && { 'content-type': 'application/json' }), ...init.headers }
    const send = (dispatcher: Dispatcher) =>
      undici.fetch(url, {
        ...init,
        headers,
        duplex: 'half',
        redirect: 'manual',
        dispatcher,
      }) as unknown as Promise<Response>
    if (purpose !== 'download') {
      this.#direct ??= new undici.Agent(NO_TIMEOUTS)
      return send(this.#direct)
    }
    const proxied = this.#proxied ?? new undici.EnvHttpProxyAgent({ ...NO_TIMEOUTS, ...this.#proxies })
    this.#proxied = proxied
    return allowingHosts(
      (host) => this.#isProxy(host),
      () => send(proxied),
    )
  }

  async close(): Promise<void> {
    await Promise.all([this.#direct?.destroy(), this.#proxied?.destroy()])
  }

  #isProxy(host: string): boolean {
    const { httpProxy, httpsProxy } = this.#proxies
    return [httpProxy, httpsProxy].some((proxy) => proxy && unbracketed(new URL(proxy).hostname) === unbracketed(host))
  }
}
