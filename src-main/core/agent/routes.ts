import type { A2ARequestHandler } from '@a2a-js/sdk/server'
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express'
import express, { type ErrorRequestHandler, type Express, type Request, type RequestHandler } from 'express'
import type { ServeOptions } from '../../contract/agent'
import { reasonOf } from '../../contract/errors'
import { inEnglish } from '../../contract/words'
import type { Db } from '../store/connection'
import { readBody } from './body'
import { agentCard, firstDialectCard } from './card'
import { firstDialectMethods } from './first-dialect/methods'
import { firstDialectRoute } from './first-dialect/route'
import { checkHostAndOrigin, refuse, requireToken } from './guards'
import type { Notifier } from './notifier'

const HEARTBEAT_MS = 4000

/** A model on a CPU can be silent for minutes, and Python's httpx gives up after five seconds. */
const keepStreamsAlive: RequestHandler = (_request, response, next) => {
  const timer = setInterval(
    () => response.headersSent && !response.writableEnded && response.write(':\n\n'),
    HEARTBEAT_MS,
  )
  response.on('close', () => clearInterval(timer))
  next()
}

/** A2A 1.0.0 replies in application/json and 1.0.1 in application/a2a+json, so a client gets the one that it uses. */
const matchMediaType: RequestHandler = ({ headers }, response, next) => {
  const json = response.json.bind(response)
  if (!`${headers.accept} ${headers['content-type']}`.includes('a2a+json'))
    response.json = (body) => response.type('json') && json(body)
  next()
}

const reportError: ErrorRequestHandler = (error, _request, response, _next) =>
  response.headersSent ? void response.end() : refuse(response, error.status ?? 500, inEnglish(reasonOf(error)))

export function routes(
  db: Db,
  home: string,
  options: ServeOptions,
  requestHandler: A2ARequestHandler,
  notifier: Notifier,
): Express {
  const { token } = options
  const urlFor = (request: Request) => options.url?.replace(/\/+$/, '') ?? `http://${request.get('host')}`
  const legacyCompat = { enabled: true }
  // There is one token, so there is one caller.
  const binding = { requestHandler, userBuilder: UserBuilder.noAuthentication }

  const app = express().disable('x-powered-by').use(checkHostAndOrigin(options))
  app.get('/.well-known/agent.json', (request, response) =>
    response.json(firstDialectCard(urlFor(request), Boolean(token))),
  )
  app.get('/.well-known/jwks.json', async (_request, response) => response.json(await notifier.signer.keySet()))
  app.use('/.well-known/agent-card.json', (request, response, next) =>
    agentCardHandler({
      agentCardProvider: async () => agentCard(urlFor(request), Boolean(token)),
      legacyCompat,
      cache: { maxAge: 60 },
    })(request, response, next),
  )
  if (token) app.use(requireToken(token))
  app.use(keepStreamsAlive, readBody(home))
  app.post(
    '/',
    firstDialectRoute(db, firstDialectMethods(db, requestHandler, notifier)),
    jsonRpcHandler({ ...binding, legacyCompat }),
  )
  app.use(matchMediaType, restHandler(binding))
  app.use((_request, response) =>
    refuse(response, 404, 'Nothing is served here. The card is at /.well-known/agent-card.json.'),
  )
  return app.use(reportError)
}
