import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { moveFile } from '../base/move-file'
import { shareLock, tryLock } from '../store/lock'

// Files are written out under staging/ and moved into place at the last moment, so a crash leaves litter only there.

const folderIn = (home: string) => join(home, 'staging')
const lockIn = (home: string) => join(home, 'staging.lock')

export type Staging = {
  /** A path for a file of one's own, which goes when the work ends. */
  scratchPath(): string
  /** Writes the bytes to the disk, and gives the step that moves them to `target`. */
  hold(bytes: Uint8Array, target: string): Promise<() => void>
}

/** Keeps sweeps away until the returned function is called. */
export function holdStaging(home: string): () => void {
  mkdirSync(home, { recursive: true, mode: 0o700 })
  return shareLock(lockIn(home))
}

export async function withStaging<T>(home: string, work: (staging: Staging) => Promise<T>): Promise<T> {
  const release = holdStaging(home)
  const folder = join(folderIn(home), randomUUID())
  const scratchPath = () => join(folder, randomUUID())
  async function hold(bytes: Uint8Array, target: string) {
    const path = scratchPath()
    await writeFile(path, bytes, { flush: true }).catch((error) =>
      rm(path, { force: true }).then(() => Promise.reject(error)),
    )
    return () => {
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 })
      moveFile(path, target)
    }
  }
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 })
    return await work({ scratchPath, hold })
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).finally(release)
  }
}

/** Whether any process is reading files into the library. */
export function isStagingInUse(home: string): boolean {
  const release = tryLock(lockIn(home))
  release?.()
  return !release
}

/** Deletes what processes that died have left, here and at the `others`, unless a live one is at work. */
export function sweepStaging(home: string, others: readonly string[] = []): void {
  const release = tryLock(lockIn(home))
  try {
    for (const path of release ? [folderIn(home), ...others] : []) rmSync(path, { recursive: true, force: true })
  } finally {
    release?.()
  }
}
