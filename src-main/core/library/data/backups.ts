import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { moveFile } from '../../base/move-file'
import { holdStaging } from '../../ingest/staging'
import { isDocumentId, storedPaths } from '../../ingest/stored-copies'
import type { Db } from '../../store/connection'
import { damaged } from '../../store/failures'
import { DATABASE_FILE } from '../../store/open'
import { isSound } from '../../store/salvage'
import { allDocumentIds, closingAfter, openSnapshot, saveSnapshot } from '../../store/snapshots'

// A backup is laid out like the library itself: library.db, and the stored copies beside it.

export type Progress = { done: number; total: number }

/** They sort by time. */
export const BACKUP_NAME = /^Pincite backup \d{4}-/

export const automaticBackups = (home: string) => join(home, 'backups')

export const deleteAutomaticBackups = (home: string) => rmSync(automaticBackups(home), { recursive: true, force: true })

export const unfinishedBackups = (parent: string) =>
  (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => /^\.Pincite backup .*\.part$/.test(name))
    .map((name) => join(parent, name))

export const timestamp = () => new Date().toISOString().slice(0, 23).replace('T', ' ').replaceAll(':', '.')

function flush(path: string): void {
  const file = openSync(path, 'r+')
  try {
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

export function copyWhole(source: string, target: string): void {
  copyFileSync(source, `${target}.part`, constants.COPYFILE_FICLONE)
  flush(`${target}.part`)
  moveFile(`${target}.part`, target)
}

/** Stored copies never change, so within one library's folder a link is as good as a copy. */
function linkOrCopy(source: string, target: string): void {
  try {
    linkSync(source, target)
  } catch {
    copyWhole(source, target)
  }
}

/** Yields before each document, so that its caller can report, breathe or stop. */
function* copyStoredFiles(ids: readonly string[], from: string, to: string): Generator<Progress> {
  const copy = to.startsWith(automaticBackups(from)) ? linkOrCopy : copyWhole
  for (const [done, id] of ids.entries()) {
    yield { done, total: ids.length }
    const targets = storedPaths(to, id)
    for (const [i, source] of storedPaths(from, id).entries()) {
      const target = targets[i]
      if (!target || !existsSync(source) || existsSync(target)) continue
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 })
      copy(source, target)
    }
  }
}

/** Returns the backup's folder. That gets its name last, so one that has it is complete. */
export function* backUp(db: Db, home: string, parent: string): Generator<Progress, string> {
  const name = `Pincite backup ${timestamp()}`
  const partial = join(parent, `.${name} ${process.pid}.part`)
  const database = join(partial, DATABASE_FILE)
  mkdirSync(partial, { recursive: true, mode: 0o700 })
  try {
    saveSnapshot(db, database)
    flush(database)
    if (!closingAfter(openSnapshot(database), (saved) => isSound(saved, 'quick_check'))) throw damaged(home)
    yield* copyStoredFiles(closingAfter(openSnapshot(database), allDocumentIds).filter(isDocumentId), home, partial)
    moveFile(partial, join(parent, name))
    return join(parent, name)
  } finally {
    rmSync(partial, { recursive: true, force: true })
  }
}

/** Before a migration, when nothing else can go on until it is done. */
export function backUpAtOnce(db: Db, home: string): void {
  const release = holdStaging(home)
  try {
    Array.from(backUp(db, home, automaticBackups(home)))
  } finally {
    release()
  }
}
