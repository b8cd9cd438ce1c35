import { randomUUID } from 'node:crypto'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { moveFile } from './move-file'

/** Writes a file whole or not at all. */
export async function saveFile(target: string, bytes: Uint8Array, mode?: number): Promise<void> {
  const partial = `${target}.${randomUUID()}.part`
  await mkdir(dirname(target), { recursive: true, mode: 0o700 })
  try {
    await writeFile(partial, bytes, { flush: true, mode })
    moveFile(partial, target)
  } finally {
    await rm(partial, { force: true })
  }
}
