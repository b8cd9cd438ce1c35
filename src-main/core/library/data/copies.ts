import { lstat } from 'node:fs/promises'
import { contentIdOf } from '../../ingest/file-identity'

export type Stored = { id: string; session: string | null }

/** A link in a backup could lead to any file of the user's, and a pipe would never end. */
export const isPlainFile = (path: string) =>
  lstat(path).then(
    (entry) => entry.isFile(),
    () => false,
  )

/** Whether the file holds the very bytes that the document was read from. */
export const isCopyOf = async ({ id, session }: Stored, path: string) =>
  (await isPlainFile(path)) && (await contentIdOf(path, session ?? undefined)) === id
