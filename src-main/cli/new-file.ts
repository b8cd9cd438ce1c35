import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { PinciteError, reasonOf } from '../contract/errors'
import { notice } from '../contract/notice'

/** To be called before any slow work. */
export function refuseExisting(path: string | undefined): void {
  if (path !== undefined && existsSync(path)) throw new PinciteError('usage', notice('check.wouldOverwrite', { path }))
}

export async function writeNew(path: string, content: { base64: string } | string): Promise<void> {
  refuseExisting(path)
  const bytes = typeof content === 'string' ? content : Buffer.from(content.base64, 'base64')
  await writeFile(path, bytes, { flag: 'wx' }).catch((error) => {
    throw new PinciteError('file_denied', notice('export.notWritten', { reason: reasonOf(error) }))
  })
}

/** What a file's extension stands for. */
export function formatFor<Format>(path: string, formats: Record<string, Format>): Format {
  const format = formats[extname(path).toLowerCase()]
  if (format) return format
  throw new PinciteError('usage', notice('request.extension', { extensions: Object.keys(formats).join(', ') }))
}
