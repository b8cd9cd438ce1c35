import { createHash, createHmac, randomUUID } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { PinciteError } from '../../contract/errors'

// The library keeps its own copy of each file, named by its content, so a citation opens even when the original moves.

const ID_HEX_DIGITS = 16

/** The same bytes in another agent's session are another document, so that neither learns the other's name for it. */
export function documentId(bytes: Buffer, session?: string): string {
  const content = createHash('sha256').update(bytes).digest('hex')
  return (session === undefined ? content : createHmac('sha256', session).update(content).digest('hex')).slice(
    0,
    ID_HEX_DIGITS,
  )
}

export const copyPath = (home: string, id: string) => join(home, 'files', id)

/** The PDF in which a picture is shown. */
export const displayPath = (home: string, id: string) => `${copyPath(home, id)}.pdf`

export function requireFile(path: string): string {
  if (existsSync(path)) return path
  throw new PinciteError(
    'file_missing',
    "The library's copy of this file is missing. Add the file again to restore it.",
  )
}

export async function storeFile(target: string, bytes: Uint8Array): Promise<void> {
  const partial = `${target}.${randomUUID()}.part`
  await mkdir(dirname(target), { recursive: true, mode: 0o700 })
  try {
    await writeFile(partial, bytes, { flush: true })
    await rename(partial, target)
  } finally {
    await rm(partial, { force: true })
  }
}

export function deleteCopy(home: string, id: string): void {
  for (const path of [copyPath(home, id), displayPath(home, id)]) rmSync(path, { force: true })
}
