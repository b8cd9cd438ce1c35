import { once } from 'node:events'
import { createServer } from 'node:http'

/** An HTTP server on a free loopback port. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => {
    server.closeAllConnections()
    server.close()
  }
  return { server, host: `127.0.0.1:${server.address().port}`, close }
}

/** A listener of the test's own, which must never be contacted. */
export async function tripwire() {
  const wire = { connections: 0, ...(await listen((_request, response) => response.end())) }
  wire.server.unref().on('connection', () => wire.connections++)
  return wire
}
