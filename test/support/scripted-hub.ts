import { createHash } from 'node:crypto'
import { listen } from './loopback.ts'

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

/**
 * Stands in for a model hub, which states a file's hash and size and redirects to it. `fileAt(path)` gives its bytes, or
 * nothing. Each entry of `faults` spoils one transfer: cut, stall, flip, swell, or an HTTP status.
 */
export async function scriptedHub(fileAt) {
  const hub = { faults: [], transfers: [] }
  const { host, close } = await listen(({ url, headers }, response) => {
    const path = new URL(url, 'http://hub').pathname
    const whole = fileAt(path.replace(/^\/files/, ''))
    if (!whole) return response.writeHead(403).end()
    if (!path.startsWith('/files')) {
      const stated = { 'x-linked-etag': `"${sha256(whole)}"`, 'x-linked-size': whole.length }
      return response.writeHead(302, { ...stated, location: `/files${path}` }).end()
    }
    const [from, fault] = [Number(/\d+/.exec(headers.range)?.[0] ?? 0), hub.faults.shift()]
    hub.transfers.push({ url, from })
    if (typeof fault === 'number') return response.writeHead(fault).end()
    const rest = Buffer.from(whole.subarray(from))
    response.writeHead(from > 0 ? 206 : 200)
    if (fault === 'flip') rest[0] ^= 1
    if (fault === 'swell') response.write(rest)
    if (fault !== 'cut' && fault !== 'stall') return response.end(rest)
    response.write(rest.subarray(0, rest.length / 2), () => fault === 'cut' && response.socket.end())
  })
  return Object.assign(hub, { host, url: `http://${host}`, close })
}
