import { constants, existsSync, rmSync } from 'node:fs'
import { copyFile, link, mkdir, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { copyPath, displayPath } from '../library/stored-copies'
import type { Caller } from '../services'
import type { Db } from '../store/connection'
import { allDocumentIds, saveSnapshot, withSnapshot } from '../store/snapshots'

// A backup is laid out like the library itself: library.db, and the stored copies under files/.

export const DATABASE_FILE = 'library.db'

export const automaticBackups = (home: string) => join(home, 'backups')

export const deleteAutomaticBackups = (home: string) => rmSync(automaticBackups(home), { recursive: true, force: true })

/** Stored copies never change, so within one library's folder a link is as good as a copy. */
export async function copyStoredFiles(
  ids: readonly string[],
  from: string,
  to: string,
  { signal, emit }: Caller,
): Promise<void> {
  await mkdir(join(to, 'files'), { recursive: true, mode: 0o700 })
  const copy = (source: string, target: string) =>
    copyFile(source, `${target}.part`, constants.COPYFILE_FICLONE).then(() => rename(`${target}.part`, target))
  for (const [done, id] of ids.entries()) {
    signal.throwIfAborted()
    emit({ type: 'progress', label: 'Copying files', done, total: ids.length })
    for (const pathOf of [copyPath, displayPath]) {
      const [source, target] = [pathOf(from, id), pathOf(to, id)]
      if (!existsSync(source) || existsSync(target)) continue
      await (to.startsWith(automaticBackups(from))
        ? link(source, target).catch(() => copy(source, target))
        : copy(source, target))
    }
  }
}

/** The folder gets its name last, so one that has it is complete. */
export async function backUp(db: Db, home: string, parent: string, caller: Caller): Promise<string> {
  const name = `Pincite backup ${new Date().toISOString().slice(0, 23).replace('T', ' ').replaceAll(':', '.')}`
  const partial = join(parent, `.${name}.part`)
  await mkdir(partial, { recursive: true, mode: 0o700 })
  try {
    saveSnapshot(db, join(partial, DATABASE_FILE))
    await withSnapshot(join(partial, DATABASE_FILE), (snapshot) =>
      copyStoredFiles(allDocumentIds(snapshot), home, partial, caller),
    )
    await rename(partial, join(parent, name))
    return join(parent, name)
  } finally {
    await rm(partial, { recursive: true, force: true })
  }
}
