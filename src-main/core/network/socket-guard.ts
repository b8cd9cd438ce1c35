import dgram from 'node:dgram'
import net from 'node:net'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { isLoopback } from './addresses'

type HostRule = (hostname: string) => boolean

// Sockets belong to the process, so the rules do too.
const rules = new Set<HostRule>([isLoopback])
let installed = false

export const isAllowedHost = (hostname: string) => [...rules].some((rule) => rule(hostname))

export const refusal = (hostname: string) =>
  new PinciteError('network_refused', notice('network.blocked', { host: hostname }))

/** Lets this process reach more hosts, until the returned function is called. Only for what the user has asked for. */
export function allowHosts(rule: HostRule): () => void {
  const own: HostRule = (hostname) => rule(hostname)
  rules.add(own)
  return () => void rules.delete(own)
}

export function allowingHosts<T>(rule: HostRule, work: () => Promise<T>): Promise<T> {
  const revoke = allowHosts(rule)
  return work().finally(revoke)
}

/** The host named by the arguments of `socket.connect`, or null for a local pipe. */
export function hostOf(args: readonly unknown[]): string | null {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args
  if (typeof first === 'object' && first !== null) return first.path ? null : first.host || 'localhost'
  if (typeof first === 'string' && Number.isNaN(Number(first))) return null
  return typeof second === 'string' ? second : 'localhost'
}

/** Stops any code in this process, dependencies included, from connecting to a host that is not allowed. */
export function guardSockets(): void {
  if (installed) return
  installed = true
  const { connect } = net.Socket.prototype
  net.Socket.prototype.connect = function (this: net.Socket, ...args: unknown[]) {
    const host = hostOf(args)
    if (host === null || isAllowedHost(host)) return Reflect.apply(connect, this, args)
    process.nextTick(() => this.destroy(refusal(host)))
    return this
  }
  for (const method of ['send', 'connect'] as const) {
    dgram.Socket.prototype[method] = () => {
      throw refusal('a UDP address')
    }
  }
}
