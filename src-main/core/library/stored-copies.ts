import { createHash, randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

// The library keeps its own copy of each file, named by its content, so a citation opens even when the original moves.

const ID_HEX_DIGITS = 16

export const documentId = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex').slice(0, ID_HEX_DIGITS)

export const copyPath = (home: string, id: string) => join(home, 'files', id)

export async function storeCopy(home: string, id: string, bytes: Buffer): Promise<void> {
  const target = copyPath(home, id)
  const partial = `${target}.${randomUUID()}.part`
  await mkdir(dirname(target), { recursive: true, mode: 0o700 })
  try {
    await writeFile(partial, bytes, { flush: true })
    await rename(partial, target)
  } finally {
    await rm(partial, { force: true })
  }
}

export const deleteCopy = (home: string, id: string) => rmSync(copyPath(home, id), { force: true })
