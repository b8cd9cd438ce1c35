import type { Outbound } from './outbound'
import { allowingHosts } from './socket-guard'

const MAX_REDIRECTS = 5

export type RemoteFile = {
  url: string
  /** The hosts to which it may redirect. */
  mayFollow(hostname: string): boolean
}

/** `digest` is a SHA-256, or git's SHA-1 of a blob. Either may be unknown. */
export type Stated = { digest: string | null; bytes: number | null }

/** A model hub names a file by its hash. Any other server's entity tag, a file host's included, may be anything. */
function digestIn(headers: Headers): string | null {
  const tag = headers.get('x-linked-etag') ?? (headers.has('x-repo-commit') ? headers.get('etag') : null)
  return /^(?:W\/)?"?([\da-f]{64}|[\da-f]{40})"?$/.exec(tag ?? '')?.[1] ?? null
}

function lengthIn({ status, headers }: Response): number | null {
  const length = status === 200 ? headers.get('content-length') : headers.get('content-range')?.split('/')[1]
  return Number(length) || null
}

/** Asks for a file from the byte `from` on. Each hop goes through the outbound client's check and log. */
export async function requestFile(
  outbound: Outbound,
  { url: address, mayFollow }: RemoteFile,
  from: number,
  signal: AbortSignal,
): Promise<Stated & { response: Response }> {
  const headers = { 'accept-encoding': 'identity', ...(from > 0 && { range: `bytes=${from}-` }) }
  const stated: Stated = { digest: null, bytes: null }
  let url = new URL(address)
  const { hostname: first } = url
  for (let hop = 0; ; hop++) {
    const response = await allowingHosts(
      (host) => host === first || (host === url.hostname && mayFollow(host)),
      () => outbound.fetch('download', url.href, { headers, signal }),
    )
    stated.digest ??= digestIn(response.headers)
    stated.bytes ??= Number(response.headers.get('x-linked-size')) || null
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location')
    const next = location ? URL.parse(location, url.href) : null
    const isSafe = next?.protocol === 'https:' || next?.protocol === url.protocol
    if (!next || !isSafe || hop === MAX_REDIRECTS)
      return { response, digest: stated.digest, bytes: stated.bytes ?? lengthIn(response) }
    await response.body?.cancel()
    url = next
  }
}
