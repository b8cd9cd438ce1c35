import { JsonRpcTransportHandler } from '@a2a-js/sdk/server'
import type { RequestHandler, Response } from 'express'
import { z } from 'zod'
import { tasksCalled } from '../../store/agent-tasks'
import type { Db } from '../../store/connection'
import type { FirstDialectMethod } from './methods'

/** A2A 0.3 has these too, and the requests look alike. The task's id tells whose they are. */
const SHARED_NAMES = ['tasks/get', 'tasks/cancel', 'tasks/resubscribe']
const INVALID_REQUEST = { code: -32600, message: 'The request is not JSON-RPC 2.0.' }

const Envelope = z.object({ jsonrpc: z.literal('2.0'), id: z.union([z.string(), z.int()]).nullable().default(null) })

/** The events are read to their end even if the client has gone, because that is what saves them. */
async function stream(
  response: Response,
  events: AsyncIterable<object>,
  frame: (reply: object) => void,
): Promise<void> {
  for await (const result of events) {
    if (!response.headersSent)
      response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' })
    frame({ result })
  }
  response.end()
}

/** Answers the JSON-RPC requests that are in A2A 0.1, and passes the others on. */
export function firstDialectRoute(db: Db, methods: ReadonlyMap<string, FirstDialectMethod>): RequestHandler {
  return async (request, response, next) => {
    const { method: name, params } = request.body ?? {}
    const method = ['', '0.1'].includes(request.get('a2a-version') ?? '') ? methods.get(name) : undefined
    // An id that is not text is refused here, because the SDK would trip over it.
    const isOurs = (id: unknown) => (typeof id === 'string' ? tasksCalled(db, id).length > 0 : id !== undefined)
    if (!method || (SHARED_NAMES.includes(name) && !isOurs(params?.id))) return next()

    const envelope = Envelope.safeParse(request.body).data
    if (!envelope) return void response.status(400).json({ jsonrpc: '2.0', id: null, error: INVALID_REQUEST })
    const frame = (reply: object) => response.write(`data: ${JSON.stringify({ ...envelope, ...reply })}\n\n`)
    const outcome = method(params)
    try {
      if (outcome instanceof Promise) response.json({ ...envelope, result: await outcome })
      else await stream(response, outcome, frame)
    } catch (thrown) {
      const { code, message } = JsonRpcTransportHandler.mapToJSONRPCError(thrown)
      if (outcome instanceof Promise) return void response.json({ ...envelope, error: { code, message } })
      // A streaming client reads nothing but frames.
      if (!response.headersSent) response.type('text/event-stream')
      frame({ error: { code, message } })
      response.end()
    }
  }
}
