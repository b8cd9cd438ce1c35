import { createHash, createHmac } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { type Db, transaction } from '../store/connection'
import { discardedIds, forgetDiscarded } from '../store/documents'
import { damaged } from '../store/failures'
import { COPIES_FOLDER } from '../store/open'

// The library keeps its own copy of each file, named by its content, so a citation opens even when the original moves.

const ID_HEX_DIGITS = 16
const ID_FORM = new RegExp(`^[0-9a-f]{${ID_HEX_DIGITS}}$`)

export const isDocumentId = (id: string) => ID_FORM.test(id)

/** The same bytes in another agent's session are another document, so that neither learns the other's name for it. */
export const idOfDigest = (sha256: string, session?: string) =>
  (session === undefined ? sha256 : createHmac('sha256', session).update(sha256).digest('hex')).slice(0, ID_HEX_DIGITS)

export const documentId = (bytes: Buffer, session?: string) =>
  idOfDigest(createHash('sha256').update(bytes).digest('hex'), session)

/** An id comes from a database, which may once have been anyone's backup. */
function pathOf(home: string, folder: string, id: string): string {
  if (isDocumentId(id)) return join(home, folder, id)
  throw damaged(home)
}

export const copyPath = (home: string, id: string) => pathOf(home, COPIES_FOLDER, id)

/** The PDF in which a picture is shown. */
export const displayPath = (home: string, id: string) => `${copyPath(home, id)}.pdf`

/** Where a copy's name is kept, for the day that the database is lost. */
const originPath = (home: string, id: string) => pathOf(home, 'names', id)

export const storedPaths = (home: string, id: string) => [copyPath, displayPath, originPath].map((of) => of(home, id))

export const storedIds = (home: string) =>
  existsSync(join(home, COPIES_FOLDER)) ? readdirSync(join(home, COPIES_FOLDER)).filter(isDocumentId) : []

const Origin = z.object({ name: z.string(), path: z.string().nullable() })
export type Origin = z.infer<typeof Origin>

export function recordOrigin(home: string, id: string, { name, path }: Origin): void {
  mkdirSync(dirname(originPath(home, id)), { recursive: true, mode: 0o700 })
  writeFileSync(originPath(home, id), JSON.stringify({ name, path }))
}

export function originOf(home: string, id: string): Origin | null {
  try {
    return Origin.parse(JSON.parse(readFileSync(originPath(home, id), 'utf8')))
  } catch {
    return null
  }
}

export function requireCopy(path: string): string {
  if (existsSync(path)) return path
  throw new PinciteError('file_missing', notice('copy.missing'))
}

/** False if another program holds it open, which on Windows a virus scanner or a backup tool may do. */
function deleteCopy(home: string, id: string): boolean {
  try {
    for (const path of storedPaths(home, id)) rmSync(path, { force: true, recursive: true, maxRetries: 3 })
    return true
  } catch (error) {
    if (/^(?:EBUSY|EPERM)$/.test(String((error as NodeJS.ErrnoException).code))) return false
    throw error
  }
}

/**
 * Deletes the copies of deleted documents. Under the write lock, so that none is being added again meanwhile.
 * False if one has to wait for a later call.
 */
export function deleteDiscardedCopies(db: Db, home: string): boolean {
  if (discardedIds(db).length === 0) return true
  return transaction(db, () => {
    for (const id of discardedIds(db)) if (!isDocumentId(id) || deleteCopy(home, id)) forgetDiscarded(db, id)
    return discardedIds(db).length === 0
  })
}
