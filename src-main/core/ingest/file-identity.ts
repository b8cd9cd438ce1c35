import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { idOfDigest } from './stored-copies'

/** A file as it is on the disk just now. */
export type Sighting = {
  path: string
  name: string
  bytes: number
  modifiedNs: bigint
  /** Lasts through moves, and edits in place. Null where the drive keeps no birth time, as an inode alone is reused. */
  fileId: string | null
}

export const statOf = (path: string) => stat(path, { bigint: true }).catch(() => null)

export const fileNameOf = (path: string) => basename(path).normalize('NFC')

/** Null unless it is an ordinary file. */
export async function sight(path: string): Promise<Sighting | null> {
  const entry = await statOf(path)
  if (!entry?.isFile()) return null
  const fileId = entry.birthtimeNs > 0 ? `${entry.ino}:${entry.birthtimeNs}` : null
  return { path, name: fileNameOf(path), bytes: Number(entry.size), modifiedNs: entry.mtimeNs, fileId }
}

export const sightAll = async (paths: readonly string[]) =>
  (await Promise.all(paths.map(sight))).filter((file) => file !== null)

/** The id that the file would have as a document. Null if it cannot be read. */
export async function contentIdOf(path: string, session?: string): Promise<string | null> {
  const hash = createHash('sha256')
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk)
    return idOfDigest(hash.digest('hex'), session)
  } catch {
    return null
  }
}
