import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { PinciteError, toProblem } from '../../../contract/errors'
import type { FileFailure } from '../../../contract/library'
import type { Output } from '../../../contract/methods'
import { notice } from '../../../contract/notice'
import type { Caller } from '../../base/calls'
import { moveFile } from '../../base/move-file'
import { readUserFile } from '../../ingest/files'
import type { ReadSettings } from '../../ingest/incoming'
import type { ImportNeeds } from '../../ingest/needs'
import { prepareAgain } from '../../ingest/prepare'
import { type Staging, withStaging } from '../../ingest/staging'
import { copyPath, documentId, originOf, storedIds } from '../../ingest/stored-copies'
import { type Db, transaction } from '../../store/connection'
import { discardedIds, getDocument, requireDocument, retireDocument, storedDocuments } from '../../store/documents'
import { DATABASE_FILE, openDatabase } from '../../store/open'
import { addToRebuild, isSound, markRebuilt, openToRead, salvage, toRebuild } from '../../store/salvage'
import { closingAfter } from '../../store/snapshots'
import { recordSource, sourceAt, sourcePaths } from '../../store/sources'
import { WORKERS } from '../../workers/pool'
import { sideBySide } from '../../workers/side-by-side'
import { automaticBackups, copyWhole, timestamp } from './backups'
import { isCopyOf, type Stored } from './copies'

export type RepairNeeds = ImportNeeds & {
  /** Does `work` while no process has the library open. */
  whileClosed<T>(work: () => T): T
}

function adoptStoredCopies(db: Db, home: string): void {
  const deleted = new Set(discardedIds(db))
  for (const id of storedIds(home).filter((stored) => !deleted.has(stored) && !getDocument(db, stored))) {
    const origin = originOf(home, id)
    // Another agent's upload has no name here, and an id that is not its content's.
    if (!origin && documentId(readFileSync(copyPath(home, id))) !== id) continue
    const { name, path } = origin ?? { name: id, path: null }
    addToRebuild(db, id, name)
    recordSource(db, id, { name, path: path === null || sourceAt(db, path) ? null : path })
  }
}

/** Puts a new database in the damaged one's place, and returns the folder in which that is kept. */
function replaceDatabase(home: string, fresh: string): string {
  const path = join(home, DATABASE_FILE)
  const keptAt = join(automaticBackups(home), `Damaged library ${timestamp()}`)
  mkdirSync(keptAt, { recursive: true, mode: 0o700 })
  for (const name of [DATABASE_FILE, `${DATABASE_FILE}-wal`])
    if (existsSync(join(home, name))) copyWhole(join(home, name), join(keptAt, name))
  closingAfter(openDatabase(fresh), (db) => {
    const old = openToRead(path)
    if (old) closingAfter(old, () => salvage(old, db))
    transaction(db, () => adoptStoredCopies(db, home))
  })
  for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true })
  moveFile(fresh, path)
  return keptAt
}

function isDamaged(home: string): boolean {
  const db = openToRead(join(home, DATABASE_FILE))
  if (db) return !closingAfter(db, isSound)
  return existsSync(join(home, DATABASE_FILE)) || storedIds(home).length > 0
}

async function rebuild(
  needs: ImportNeeds,
  staging: Staging,
  waiting: ReturnType<typeof toRebuild>,
  settings: ReadSettings,
  caller: Caller,
) {
  const { db, broadcast } = needs
  const failures: FileFailure[] = []
  let restored = 0
  await sideBySide(WORKERS, waiting, async ({ id, wasCurrent }) => {
    const record = requireDocument(db, id)
    caller.emit({
      type: 'progress',
      label: notice('step.repairing'),
      done: restored + failures.length,
      total: waiting.length,
    })
    try {
      const write = await prepareAgain(needs, staging, record, settings, { ...caller, emit() {} })
      transaction(db, () => {
        write(db)
        if (!wasCurrent) retireDocument(db, id)
        markRebuilt(db, id)
      })
      restored++
      broadcast({ type: 'library-changed' })
    } catch (error) {
      if (!(error instanceof PinciteError)) throw error
      failures.push({ path: record.name, error: toProblem(error) })
    }
  })
  return { restored, failures }
}

/** Puts back a lost or spoiled copy from an original that is unchanged. False if there is none. */
async function mendCopy({ db, config }: ImportNeeds, staging: Staging, stored: Stored): Promise<boolean> {
  for (const path of sourcePaths(db, stored.id)) {
    const bytes = await readUserFile(path).catch(() => null)
    if (!bytes || documentId(bytes) !== stored.id) continue
    const place = await staging.hold(bytes, copyPath(config.home, stored.id))
    place()
    return true
  }
  return false
}

async function checkCopies(needs: ImportNeeds, staging: Staging, { signal, emit }: Caller) {
  const documents = storedDocuments(needs.db)
  const lost = new Map<string, FileFailure>()
  let mended = 0
  for (const [done, stored] of documents.entries()) {
    signal.throwIfAborted()
    emit({ type: 'progress', label: notice('step.repairing'), done, total: documents.length })
    if (await isCopyOf(stored, copyPath(needs.config.home, stored.id))) continue
    const message = notice('copy.missingOrDamaged')
    if (await mendCopy(needs, staging, stored)) mended++
    else lost.set(stored.id, { path: stored.name, error: { code: 'file_missing', message } })
  }
  return { mended, lost }
}

/** A sound library is left alone. A repair that was stopped goes on where it left off. */
export function repair(needs: RepairNeeds, settings: ReadSettings, caller: Caller): Promise<Output<'data.repair'>> {
  const { home } = needs.config
  return withStaging(home, async (staging) => {
    const keptAt = isDamaged(home) ? needs.whileClosed(() => replaceDatabase(home, staging.scratchPath())) : null
    const { mended, lost } = await checkCopies(needs, staging, caller)
    const waiting = toRebuild(needs.db).filter(({ id }) => !lost.has(id))
    const { restored, failures } = await rebuild(needs, staging, waiting, settings, caller)
    return { keptAt, restored: restored + mended, failures: [...lost.values(), ...failures] }
  })
}
