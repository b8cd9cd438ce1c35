import { createHash, timingSafeEqual } from 'node:crypto'
import { hostname as machineName, networkInterfaces } from 'node:os'
import type { Request, RequestHandler, Response } from 'express'
import type { ServeOptions } from '../../contract/agent'
import { isLoopback, unbracketed } from '../network/addresses'

const INVALID_REQUEST = -32600
const STATUS_NAMES: Record<number, string> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  500: 'INTERNAL',
  503: 'UNAVAILABLE',
}

export const isJsonRpc = ({ path }: Request) => path === '/'

/** An error in the form of the binding that was called. With `code`, JSON-RPC reports it under HTTP 200. */
export function refuse(response: Response, status: number, message: string, code?: number): void {
  const id = response.req.body?.id
  if (isJsonRpc(response.req)) {
    response.status(code ? 200 : status).json({
      jsonrpc: '2.0',
      id: ['string', 'number'].includes(typeof id) ? id : null,
      error: { code: code ?? INVALID_REQUEST, message },
    })
  } else
    response
      .status(status)
      .json({ error: { code: status, status: STATUS_NAMES[status] ?? 'INVALID_ARGUMENT', message } })
}

/** Whether a request to this name is meant for this server, and not for a web page's name that now points here. */
function isOwnName(name: string, { host, url }: Pick<ServeOptions, 'host' | 'url'>): boolean {
  if (isLoopback(name) || (url !== undefined && name === new URL(url).hostname)) return true
  if (isLoopback(host)) return false
  const addresses = Object.values(networkInterfaces()).flatMap((all) => all?.map(({ address }) => address) ?? [])
  return [host, machineName(), ...addresses].some((own) => own.toLowerCase() === unbracketed(name))
}

/** Keeps web pages out: no other site's script may call, under any name. */
export const checkHostAndOrigin =
  (options: Pick<ServeOptions, 'host' | 'url'>): RequestHandler =>
  ({ headers: { host = '', origin } }, response, next) => {
    const called = /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null
    if (!called || !isOwnName(called.hostname, options))
      return refuse(response, 403, 'The Host header does not name this agent.')
    if (origin !== undefined && URL.parse(origin)?.host !== called.host)
      return refuse(response, 403, 'Requests from web pages are refused.')
    next()
  }

const digest = (text: string) => createHash('sha256').update(text).digest()

export const requireToken =
  (token: string): RequestHandler =>
  ({ headers }, response, next) => {
    const [, given = ''] = /^Bearer +(.+)$/i.exec(headers.authorization ?? '') ?? []
    if (timingSafeEqual(digest(given), digest(token))) return next()
    refuse(response.set('www-authenticate', 'Bearer realm="Pincite"'), 401, 'The bearer token is missing or wrong.')
  }
