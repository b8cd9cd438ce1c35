import { BlockList, isIP } from 'node:net'
import { PinciteError } from '../../contract/errors'

const OLLAMA_PORT = 11434
const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8, 'ipv4')
LOOPBACK.addAddress('::1', 'ipv6')

/** A URL puts an IPv6 address in brackets, and a socket does not. */
export const unbracketed = (hostname: string) => hostname.replace(/^\[|\]$/g, '')

export function isLoopback(hostname: string): boolean {
  const host = unbracketed(hostname).toLowerCase()
  const family = isIP(host)
  return family === 0 ? host === 'localhost' : LOOPBACK.check(host, family === 4 ? 'ipv4' : 'ipv6')
}

/** The model hub, and the file hosts that it redirects to. */
export const isModelHub = (hostname: string) => /(?:^|\.)(?:huggingface\.co|hf\.co)$/.test(hostname)

/** `OLLAMA_HOST` as Ollama reads it, as a base URL with no final slash. */
export function serverAddress(value: string, name: string): string {
  const text = value.trim().replace(/^["']|["']$/g, '')
  const [, scheme, authority = '', path = ''] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(text) ?? []
  const hostAndPort = isIP(authority) === 6 ? `[${authority}]` : authority.replace(/^(?=:|$)/, '127.0.0.1')
  const port = scheme || /:\d+$/.test(hostAndPort) ? '' : `:${OLLAMA_PORT}`
  const url = URL.parse(`${scheme ?? 'http'}://${hostAndPort}${port}${path}`)
  if (!url || !/^https?:$/.test(url.protocol) || url.username) {
    throw new PinciteError('network_refused', `${name} (${value}) is not an address. Use a form like 127.0.0.1:11434.`)
  }
  // These two are addresses to listen on. A client reaches them through loopback.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1'
  if (url.hostname === '[::]') url.hostname = '[::1]'
  return url.origin + url.pathname.replace(/\/+$/, '')
}

/** The environment alone never sends text to another machine: that takes a choice in the settings. */
export function ollamaAddress(value = ''): string {
  const address = serverAddress(value, 'OLLAMA_HOST')
  if (isLoopback(new URL(address).hostname)) return address
  throw new PinciteError(
    'network_refused',
    `OLLAMA_HOST (${value}) is another machine. To send your text there, choose it in Settings or run: pincite models server ${value}`,
  )
}

/** Ollama's own service runs models in its cloud. */
export const isOllamaCloud = (hostname: string) => /(?:^|\.)ollama\.(?:com|ai)\.?$/i.test(hostname)
