import express, { type Request, type RequestHandler } from 'express'
import { z } from 'zod'
import { formatBytes } from '../../contract/wording'
import { isJsonRpc, refuse } from './guards'
import { type BodyFault, largeBodyReader } from './large-body'
import { MAX_BODY_BYTES, MAX_ENVELOPE_BYTES, MAX_UPLOAD_BYTES } from './limits'

const PARSE_ERROR = -32700
const INVALID_REQUEST = -32600
const INVALID_PARAMS = -32602
const SMALL_BODY_BYTES = 2 ** 20
const JSON_TYPES = ['application/json', 'application/a2a+json']

const Bytes = z
  .string()
  .refine((text) => !/[^\w+/=\s-]/.test(text), 'Not base64')
  .nullish()
/** What the SDK would turn into some other text or file without a word. It is the same in every dialect. */
const Parts = z.object({
  message: z
    .object({
      parts: z.array(z.object({ text: z.string().nullish(), raw: Bytes, file: z.object({ bytes: Bytes }).nullish() })),
    })
    .optional(),
})

type Part = { raw?: unknown; data?: unknown; file?: { bytes?: unknown } | null }

/** The size of a request without the content of its files. */
function envelopeBytes(body: object, parts: readonly Part[]): number {
  const ownParts = new Set<unknown>(parts)
  const files = new Set<unknown>(parts.map(({ file }) => file))
  const envelope = JSON.stringify(body, function (this: unknown, key, value) {
    const isContent = ownParts.has(this) ? key === 'raw' || key === 'data' : key === 'bytes' && files.has(this)
    return isContent ? undefined : value
  })
  return Buffer.byteLength(envelope)
}

/** Any other large body is refused, or passed over unread, by Express's reader. */
const isPlainJson = (request: Request) =>
  Boolean(request.is(JSON_TYPES)) &&
  /^(?:identity)?$/i.test(request.get('content-encoding') ?? '') &&
  !/charset=(?!"?utf-8)/i.test(request.get('content-type') ?? '')

/** Reads JSON before the SDK does, whose own limit is 100 kB. */
export function readBody(home: string): RequestHandler {
  const parse = express.json({
    limit: SMALL_BODY_BYTES,
    type: JSON_TYPES,
    strict: false,
    inflate: false,
  })
  const readLarge = largeBodyReader(home)
  const tooLarge = `The request is too large. The files of one message may come to ${formatBytes(MAX_UPLOAD_BYTES)}.`
  const tooWordy = `Apart from its files, a request may hold ${formatBytes(MAX_ENVELOPE_BYTES)}, metadata included. Send long text as a file.`
  return async (request, response, next) => {
    const length = request.get('transfer-encoding') ? MAX_BODY_BYTES : Number(request.get('content-length') ?? 0)
    if (length > MAX_BODY_BYTES) return refuse(response, 413, tooLarge)
    const error = await (length > SMALL_BODY_BYTES && isPlainJson(request)
      ? readLarge(request)
      : new Promise<BodyFault | undefined>((done) => parse(request, response, done)))
    if (error?.type === 'entity.parse.failed') return refuse(response, 400, 'The body is not valid JSON.', PARSE_ERROR)
    if (error) return refuse(response, error.status ?? 400, error.status === 413 ? tooLarge : error.message)
    const { body = {} } = request
    if (typeof body !== 'object' || body === null || Array.isArray(body))
      return refuse(response, 400, 'The body is not a JSON object.', INVALID_REQUEST)
    const message = (isJsonRpc(request) ? body.params : body)?.message
    const checked = Parts.safeParse({ message })
    if (checked.error) return refuse(response, 400, z.prettifyError(checked.error), INVALID_PARAMS)
    if (envelopeBytes(body, message?.parts ?? []) > MAX_ENVELOPE_BYTES)
      return refuse(response, 400, tooWordy, INVALID_PARAMS)
    next()
  }
}
