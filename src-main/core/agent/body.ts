import express, { type RequestHandler } from 'express'
import pLimit from 'p-limit'
import { z } from 'zod'
import { formatBytes } from '../../contract/wording'
import { isJsonRpc, refuse } from './guards'
import { MAX_BODY_BYTES, MAX_UPLOAD_BYTES } from './limits'

const [PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS] = [-32700, -32600, -32602]
const SMALL_BODY_BYTES = 2 ** 20
const LARGE_BODIES_AT_ONCE = 2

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

/** Reads JSON before the SDK does, whose own limit is 100 kB. Large bodies take turns, which bounds memory. */
export function readBody(): RequestHandler {
  const parse = express.json({
    limit: MAX_BODY_BYTES,
    type: ['application/json', 'application/a2a+json'],
    strict: false,
    inflate: false,
  })
  const limit = pLimit(LARGE_BODIES_AT_ONCE)
  const tooLarge = `The request is too large. The files of one message may come to ${formatBytes(MAX_UPLOAD_BYTES)}.`
  return async (request, response, next) => {
    const length = request.get('transfer-encoding') ? MAX_BODY_BYTES : Number(request.get('content-length') ?? 0)
    if (length > MAX_BODY_BYTES) return refuse(response, 413, tooLarge)
    const read = () =>
      new Promise<{ status?: number; type?: string; message: string } | undefined>((done) =>
        parse(request, response, done),
      )
    const error = await (length > SMALL_BODY_BYTES ? limit(read) : read())
    if (error?.type === 'entity.parse.failed') return refuse(response, 400, 'The body is not valid JSON.', PARSE_ERROR)
    if (error) return refuse(response, error.status ?? 400, error.status === 413 ? tooLarge : error.message)
    const { body = {} } = request
    if (typeof body !== 'object' || body === null || Array.isArray(body))
      return refuse(response, 400, 'The body is not a JSON object.', INVALID_REQUEST)
    const checked = Parts.safeParse({ message: (isJsonRpc(request) ? body.params : body)?.message })
    if (checked.error) return refuse(response, 400, z.prettifyError(checked.error), INVALID_PARAMS)
    next()
  }
}
