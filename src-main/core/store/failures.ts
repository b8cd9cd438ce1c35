import { accessSync, constants, statfsSync } from 'node:fs'
import { PinciteError } from '../../contract/errors'

/** SQLite reports a full disk as a plain I/O error when it is its log or shared memory that cannot grow. */
const FULL_BELOW_BYTES = 2 ** 20

export const damaged = (home: string, cause?: unknown) =>
  new PinciteError(
    'library_damaged',
    `The library in ${home} is damaged. It has been left as it is. To rebuild it from its stored copies, choose Repair in the window or run: pincite repair`,
    { cause },
  )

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
  const unusable = (message: string) => new PinciteError('library_unusable', message, { cause: error })
  if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(code)) return damaged(home, error)
  if (/^(?:SQLITE_FULL|ENOSPC|EDQUOT)/.test(code))
    return unusable(`The library in ${home} cannot be saved: the disk is full.`)
  if (/^(?:SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM)/.test(code))
    return unusable(`The library in ${home} cannot be written to: it is read-only, or belongs to another user.`)
  if (/^(?:SQLITE_IOERR|EIO|EFBIG)/.test(code))
    return unusable(`The library in ${home} cannot be saved: the disk refused (${code}). It may be full or failing.`)
  if (/^SQLITE_BUSY/.test(code)) return unusable(`The library in ${home} is held by another program.`)
  if (/^(?:ENOTDIR|EEXIST)/.test(code)) return unusable(`The library in ${home} cannot be made: a file is in the way.`)
  return error
}
