import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { Readable } from 'node:stream'
import { protocol, type Session } from 'electron'
import type { Call } from '../contract/methods'
import { isWithin } from '../core/ingest/paths'
import { isAppAddress, SCHEME } from './app-address'

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.gif': 'image/gif',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
}

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
}

async function fileResponse(path: string, contentType: string): Promise<Response> {
  const entry = await stat(path)
  if (!entry.isFile()) throw new Error('Not a file')
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, {
    headers: {
      'content-type': contentType,
      'content-length': String(entry.size),
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
      'x-dns-prefetch-control': 'off',
    },
  })
}

/** Serves the page from `pageFolder`, and stored PDFs by their id alone. */
export function serveApp(session: Session, pageFolder: string, call: Call): void {
  async function respond(address: string): Promise<Response> {
    const { pathname } = new URL(address)
    const docId = /^\/documents\/([0-9a-f]+)$/.exec(pathname)?.[1]
    if (docId) return fileResponse((await call('library.storedPdf', { docId })).path, 'application/octet-stream')
    const path = join(pageFolder, decodeURIComponent(pathname))
    if (!isAppAddress(address) || !isWithin(pageFolder, path)) throw new Error('Outside the page folder')
    return fileResponse(path, CONTENT_TYPES[extname(path)] ?? 'application/octet-stream')
  }
  session.protocol.handle(SCHEME, ({ url }) => respond(url).catch(() => new Response(null, { status: 404 })))
}
