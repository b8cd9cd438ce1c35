import { createWriteStream } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import type { Request } from 'express'
import pLimit from 'p-limit'
import { withStaging } from '../ingest/staging'
import { MAX_BODY_BYTES, MAX_UPLOADS_AT_ONCE } from './limits'

const PARSED_AT_ONCE = 1
const SILENT_MS = 30_000

/** As Express's own reader reports it. */
export type BodyFault = { status?: number; type?: string; message: string }

/** False if it is over the limit. A client that falls silent loses its connection. */
async function receive(request: Request, path: string): Promise<boolean> {
  const silence = setTimeout(() => request.destroy(), SILENT_MS)
  let bytes = 0
  async function* withinLimit(): AsyncGenerator<Buffer> {
    for await (const chunk of request) {
      silence.refresh()
      bytes += chunk.length
      if (bytes <= MAX_BODY_BYTES) yield chunk
    }
  }
  await pipeline(withinLimit, createWriteStream(path)).finally(() => clearTimeout(silence))
  return bytes <= MAX_BODY_BYTES
}

async function parseInto(request: Request, path: string): Promise<BodyFault | undefined> {
  const text = new TextDecoder().decode(await readFile(path))
  try {
    request.body = JSON.parse(text || '{}')
    return undefined
  } catch {
    return { type: 'entity.parse.failed', message: '' }
  }
}

/** Large bodies arrive on the disk side by side, and take turns only at being parsed. A stalled one holds up no other. */
export function largeBodyReader(home: string): (request: Request) => Promise<BodyFault | undefined> {
  const inTurn = pLimit(PARSED_AT_ONCE)
  let arriving = 0
  return async (request) => {
    if (arriving >= MAX_UPLOADS_AT_ONCE)
      return { status: 503, message: `${MAX_UPLOADS_AT_ONCE} uploads are under way, which is the limit. Try again.` }
    arriving++
    try {
      return await withStaging(home, async ({ scratchPath }) => {
        const path = scratchPath()
        return (await receive(request, path)) ? inTurn(parseInto, request, path) : { status: 413, message: '' }
      })
    } finally {
      arriving--
    }
  }
}
