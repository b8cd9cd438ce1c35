import { existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Caller, Handlers } from '../../base/calls'
import { logFolder } from '../../base/log'
import { announceFolders } from '../../ingest/folders/follow'
import type { Indexer } from '../../ingest/indexer'
import type { FolderNeeds } from '../../ingest/needs'
import { sweepStaging, withStaging } from '../../ingest/staging'
import { copyPath, storedIds } from '../../ingest/stored-copies'
import { transaction } from '../../store/connection'
import { deleteConnectionLog } from '../../store/connection-log'
import { discard, storedDocuments } from '../../store/documents'
import { deleteEverything } from '../../store/erasure'
import { DATABASE_FILE } from '../../store/open'
import { closingAfter, openSnapshot } from '../../store/snapshots'
import { finishDeleting, owePurge } from '../removal'
import { backUp, type Progress, unfinishedBackups } from './backups'
import { type RepairNeeds, repair } from './repair'
import { restore } from './restore'

const missingFrom = (backup: string) =>
  closingAfter(openSnapshot(join(backup, DATABASE_FILE)), storedDocuments).flatMap(({ id, name }) =>
    existsSync(copyPath(backup, id)) ? [] : name,
  )

async function copying<T>(steps: Generator<Progress, T>, { signal, emit }: Caller): Promise<T> {
  for (let step = steps.next(); ; step = signal.aborted ? steps.throw(signal.reason) : steps.next()) {
    if (step.done) return step.value
    emit({ type: 'progress', label: notice('step.copying'), ...step.value })
    await yieldToEvents()
  }
}

export const dataHandlers = {
  async 'data.backup'({ db, config: { home } }, { path }, caller) {
    try {
      sweepStaging(home, unfinishedBackups(resolve(path)))
      const made = await withStaging(home, () => copying(backUp(db, home, resolve(path)), caller))
      return { path: made, missing: missingFrom(made) }
    } catch (error) {
      caller.signal.throwIfAborted()
      if (error instanceof PinciteError || /^SQLITE_CORRUPT/.test(String((error as NodeJS.ErrnoException).code)))
        throw error
      throw new PinciteError('file_denied', notice('backup.notWritten', { reason: reasonOf(error) }), {
        cause: error,
      })
    }
  },

  async 'data.restore'(needs, { path, partial }, caller) {
    const { db, config, indexer } = needs
    const restored = await withStaging(config.home, (staging) =>
      restore(needs, { path: resolve(path), partial }, staging, caller),
    )
    finishDeleting(db, config.home)
    announceFolders(needs)
    await indexer.sketch()
    return restored
  },

  'data.repair': (needs, settings, caller) => repair(needs, settings, caller).finally(() => announceFolders(needs)),

  'data.erase'(needs) {
    const { db, config } = needs
    transaction(db, () => {
      deleteEverything(db)
      for (const id of storedIds(config.home)) discard(db, id)
      owePurge(db)
    })
    finishDeleting(db, config.home)
    deleteConnectionLog(config.home)
    rmSync(logFolder(config.home), { recursive: true, force: true })
    return announceFolders(needs)
  },
} satisfies Handlers<RepairNeeds & FolderNeeds & { indexer: Indexer }>
