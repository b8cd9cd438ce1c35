import { accessSync, constants, statfsSync } from 'node:fs'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'

/** SQLite reports a full disk as a plain I/O error when it is its log or shared memory that cannot grow. */
const FULL_BELOW_BYTES = 2 ** 20

export const damaged = (home: string, cause?: unknown) =>
  new PinciteError('library_damaged', notice('library.damaged', { home }), { cause })

function diskFault(home: string): string | null {
  try {
    accessSync(home, constants.W_OK)
    const { bavail, bsize } = statfsSync(home)
    return bavail * bsize < FULL_BELOW_BYTES ? 'ENOSPC' : null
  } catch {
    return 'EACCES'
  }
}

/** A failure of the disk or the database in the user's words. Any other error is returned as it is. */
export function explainStoreError(error: unknown, home: string): unknown {
  const given = error instanceof Error && 'code' in error ? String(error.code) : ''
  const code = (/^SQLITE_(?:IOERR|CANTOPEN)/.test(given) && diskFault(home)) || given
  const unusable = (message: Notice) => new PinciteError('library_unusable', message, { cause: error })
  if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(code)) return damaged(home, error)
  if (/^(?:SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return unusable(notice('library.diskFull', { home }))
  if (/^(?:SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM)/.test(code))
    return unusable(notice('library.readOnly', { home }))
  if (/^(?:SQLITE_IOERR|EIO|EFBIG)/.test(code)) return unusable(notice('library.diskRefused', { home, reason: code }))
  if (/^SQLITE_BUSY/.test(code)) return unusable(notice('library.held', { home }))
  if (/^(?:ENOTDIR|EEXIST)/.test(code)) return unusable(notice('library.fileInTheWay', { home }))
  return error
}
