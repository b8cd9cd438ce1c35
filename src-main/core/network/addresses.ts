import { BlockList, isIP } from 'node:net'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'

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

/**
 * An address as people give it, as a base URL with no final slash. `port` stands in where there is neither a port nor
 * a scheme.
 */
export function serverAddress(value: string, port: number): string {
  const text = value.trim().replace(/^["']|["']$/g, '')
  const [, scheme, authority = '', path = ''] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(text) ?? []
  const hostAndPort = isIP(authority) === 6 ? `[${authority}]` : authority.replace(/^(?=:|$)/, '127.0.0.1')
  const addedPort = scheme || /:\d+$/.test(hostAndPort) ? '' : `:${port}`
  const url = URL.parse(`${scheme ?? 'http'}://${hostAndPort}${addedPort}${path}`)
  if (!url || !/^https?:$/.test(url.protocol) || url.username) {
    const example = `127.0.0.1:${port}`
    throw new PinciteError('network_refused', notice('network.notAnAddress', { address: value, example }))
  }
  // These two are addresses to listen on. A client reaches them through loopback.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1'
  if (url.hostname === '[::]') url.hostname = '[::1]'
  return url.origin + url.pathname.replace(/\/+$/, '')
}
