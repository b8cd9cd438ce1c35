import { createReadStream, existsSync } from 'node:fs'
import { chmod, copyFile, readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Caller } from '../../base/calls'
import type { ImportNeeds } from '../../ingest/needs'
import { isWithin } from '../../ingest/paths'
import type { Staging } from '../../ingest/staging'
import { copyPath, displayPath } from '../../ingest/stored-copies'
import { type Db, transaction } from '../../store/connection'
import { storedDocuments } from '../../store/documents'
import { deleteWatchedFile, listFolders, watchedFiles } from '../../store/folders'
import { DATABASE_FILE, openDatabase } from '../../store/open'
import { closingAfter } from '../../store/snapshots'
import { disarm, isWellFormed } from '../../store/untrusted'
import { BACKUP_NAME } from './backups'
import { isCopyOf, isPlainFile, type Stored } from './copies'
import type { StagedFile } from './swap'
import { SWAP_JOB } from './swap-job'

const NAMED_DOCUMENTS = 3

const unsound = () => new PinciteError('file_corrupt', notice('backup.unsound'))

/** The folder itself, or else the latest of the backups that were made into it. */
async function backupIn(folder: string): Promise<string> {
  if (existsSync(join(folder, DATABASE_FILE))) return folder
  const names = await readdir(folder).catch(() => [])
  const latest = names
    .filter((name) => BACKUP_NAME.test(name))
    .sort()
    .at(-1)
  if (latest === undefined) throw unsound()
  return join(folder, latest)
}

/** A copy of the backup's database, which is checked here, where nothing else can change it. */
async function stageDatabase(backup: string, staging: Staging): Promise<string> {
  const source = join(backup, DATABASE_FILE)
  const staged = staging.scratchPath()
  if (!(await isPlainFile(source))) throw unsound()
  // A library's own folder serves as a backup too, and has its latest changes in the log.
  for (const suffix of ['', '-wal']) {
    if (!(await isPlainFile(source + suffix))) continue
    await copyFile(source + suffix, staged + suffix)
    await chmod(staged + suffix, 0o600)
  }
  if (!isWellFormed(staged)) throw unsound()
  return staged
}

function forgetStrayFiles(db: Db): void {
  for (const folder of listFolders(db)) {
    const isStray = (path: string | null) => path !== null && !isWithin(folder.path, path)
    for (const { path, mount } of watchedFiles(db, folder.path))
      if (isStray(path) || isStray(mount)) deleteWatchedFile(db, path)
  }
}

/** Null if the backup has no true copy of the document. */
async function stageCopies(
  stored: Stored,
  backup: string,
  home: string,
  staging: Staging,
): Promise<StagedFile[] | null> {
  if (!(await isCopyOf(stored, copyPath(backup, stored.id)))) return null
  const moves: StagedFile[] = []
  for (const pathIn of [copyPath, displayPath]) {
    const source = pathIn(backup, stored.id)
    const from = staging.scratchPath()
    if (!(await isPlainFile(source))) continue
    await writeFile(from, createReadStream(source), { flush: true })
    moves.push({ from, to: pathIn(home, stored.id) })
  }
  return moves
}

function incomplete(missing: readonly string[]): PinciteError {
  const names = missing.slice(0, NAMED_DOCUMENTS).join(', ') + (missing.length > NAMED_DOCUMENTS ? ', …' : '')
  return new PinciteError('backup_incomplete', notice('backup.incomplete', { count: missing.length, names }))
}

/** The wait for another writer can be stopped. The swap cannot, so that "stopped" means that nothing was changed. */
function untilLocked(signal: AbortSignal) {
  const stopper = new AbortController()
  const onPages = (_done: number, total: number) => total === 0 && signal.aborted && stopper.abort(signal.reason)
  return { signal: stopper.signal, onPages }
}

/** The backup is checked and made ready on the side, so that the library changes in one step. */
export async function restore(
  { db, config: { home }, workers }: ImportNeeds,
  { path, partial }: { path: string; partial: boolean },
  staging: Staging,
  { signal, emit }: Caller,
): Promise<{ path: string; missing: string[] }> {
  const backup = await backupIn(path)
  const database = await stageDatabase(backup, staging)
  const watchedHere = listFolders(db).flatMap((folder) => (folder.paused ? [] : folder.path))
  const documents = closingAfter(openDatabase(database), (restored) =>
    transaction(restored, () => {
      disarm(restored, watchedHere)
      forgetStrayFiles(restored)
      return storedDocuments(restored)
    }),
  )
  const moves: StagedFile[] = []
  const missing: string[] = []
  for (const [done, stored] of documents.entries()) {
    signal.throwIfAborted()
    emit({ type: 'progress', label: notice('step.copying'), done, total: documents.length })
    const own = await stageCopies(stored, backup, home, staging)
    if (own) moves.push(...own)
    else missing.push(stored.name)
  }
  if (missing.length > 0 && !partial) throw incomplete(missing)
  const { signal: stopper, onPages } = untilLocked(signal)
  await workers.run(SWAP_JOB, { home, database, moves }, { signal: stopper, onPages })
  return { path: backup, missing }
}
