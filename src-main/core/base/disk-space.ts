import { statfsSync } from 'node:fs'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { formatBytes } from '../../contract/wording'

/** Left free for the library's own work. */
const SPARE_BYTES = 200e6

export function requireSpace(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder)
  if (bavail * bsize >= bytes + SPARE_BYTES) return
  const sizes = { needed: formatBytes(bytes + SPARE_BYTES), free: formatBytes(bavail * bsize) }
  throw new PinciteError('download_failed', notice('download.noSpace', { folder, ...sizes }))
}
