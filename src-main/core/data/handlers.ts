import { existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { PinciteError, toProblem } from '../../contract/errors'
import { announceFolders } from '../folders/follow'
import { finishDeleting, owePurge } from '../library/removal'
import { sweepStaging, withStaging } from '../library/staging'
import { copyPath, storedIds } from '../library/stored-copies'
import { logFolder } from '../log'
import type { Caller, Handlers } from '../services'
import { transaction } from '../store/connection'
import { deleteConnectionLog } from '../store/connection-log'
import { discard, storedDocuments } from '../store/documents'
import { deleteEverything } from '../store/erasure'
import { DATABASE_FILE } from '../store/open'
import { closingAfter, openSnapshot } from '../store/snapshots'
import { backUp, type Progress, unfinishedBackups } from './backups'
import { repair } from './repair'
import { restore } from './restore'

const missingFrom = (backup: string) =>
  closingAfter(openSnapshot(join(backup, DATABASE_FILE)), storedDocuments).flatMap(({ id, name }) =>
    existsSync(copyPath(backup, id)) ? [] : name,
  )

async function copying<T>(steps: Generator<Progress, T>, { signal, emit }: Caller): Promise<T> {
  for (let step = steps.next(); ; step = signal.aborted ? steps.throw(signal.reason) : steps.next()) {
    if (step.done) return step.value
    emit({ type: 'progress', label: 'Copying files', ...step.value })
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
      throw new PinciteError('file_denied', `The backup could not be written (${toProblem(error).message}).`, {
        cause: error,
      })
    }
  },

  async 'data.restore'(services, { path, partial }, caller) {
    const { db, config, indexer } = services
    const restored = await withStaging(config.home, (staging) =>
      restore(services, { path: resolve(path), partial }, staging, caller),
    )
    finishDeleting(db, config.home)
    announceFolders(services)
    await indexer.sketch()
    return restored
  },

  'data.repair': (services, manner, caller) =>
    repair(services, manner, caller).finally(() => announceFolders(services)),

  'data.erase'(services) {
    const { db, config } = services
    transaction(db, () => {
      deleteEverything(db)
      for (const id of storedIds(config.home)) discard(db, id)
      owePurge(db)
    })
    finishDeleting(db, config.home)
    deleteConnectionLog(config.home)
    rmSync(logFolder(config.home), { recursive: true, force: true })
    return announceFolders(services)
  },
} satisfies Partial<Handlers>
