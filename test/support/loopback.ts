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
