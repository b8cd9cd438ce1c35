import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'

const MB = 2 ** 20

export const MAX_FILE_BYTES = 500 * MB
export const MAX_PAGES = 10_000
/** For all that one file unpacks to, archives inside it included. */
export const MAX_UNPACKED_BYTES = 2000 * MB
export const MAX_MEMBERS = 10_000
/** An archive in an email in an archive is three deep. */
export const MAX_NESTING = 5
export const MAX_IMAGE_PIXELS = 250e6

export const nestedTooDeeply = () => new PinciteError('file_too_large', notice('file.tooDeep'))

export const tooLarge = (bytes: number) =>
  new PinciteError(
    'file_too_large',
    notice('file.tooLarge', { size: Math.ceil(bytes / MB), limit: MAX_FILE_BYTES / MB }),
  )

export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw tooLarge(bytes)
}
