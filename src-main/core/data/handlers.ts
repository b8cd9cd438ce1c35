import { join, resolve } from 'node:path'
import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { PinciteError, toProblem } from '../../contract/errors'
import { announceFolders } from '../folders/follow'
import { finishDeleting, owePurge } from '../library/removal'
import { sweepStaging, withStaging } from '../library/staging'
import { storedIds } from '../library/stored-copies'
import type { Caller, Handlers, Services } from '../services'
import { transaction } from '../store/connection'
import { deleteConnectionLog } from '../store/connection-log'
import { discard } from '../store/documents'
import { deleteEverything } from '../store/erasure'
import { DATABASE_FILE, openDatabase } from '../store/open'
import { getSetting, setSetting } from '../store/settings'
import { allDocumentIds, closingAfter, openSnapshot, replaceWith, saveSnapshot } from '../store/snapshots'
import { automaticBackups, backUp, copyStoredFiles, type Progress, unfinishedBackups } from './backups'
import { repair } from './repair'

/** Where text is sent is chosen on this machine, never by a backup. */
const THIS_MACHINES_SETTINGS = ['ollamaServer', 'agent', 'purgeOwed'] as const

async function copying<T>(steps: Generator<Progress, T>, { signal, emit }: Caller): Promise<T> {
  for (let step = steps.next(); ; step = signal.aborted ? steps.throw(signal.reason) : steps.next()) {
    if (step.done) return step.value
    emit({ type: 'progress', label: 'Copying files', ...step.value })
    await yieldToEvents()
  }
}

/** The backup is made ready on the side, so that the library changes in one step. */
async function restore({ db, config: { home } }: Services, folder: string, scratch: string, caller: Caller) {
  closingAfter(openSnapshot(join(folder, DATABASE_FILE)), (snapshot) => saveSnapshot(snapshot, scratch))
  await copying(backUp(db, home, automaticBackups(home)), caller)
  const restored = openDatabase(scratch)
  try {
    const kept = new Set(allDocumentIds(restored))
    await copying(copyStoredFiles([...kept], folder, home), caller)
    transaction(restored, () => {
      for (const key of THIS_MACHINES_SETTINGS) setSetting(restored, key, getSetting(db, key))
      for (const id of allDocumentIds(db)) if (!kept.has(id)) discard(restored, id)
    })
    await replaceWith(db, restored)
  } finally {
    restored.close()
  }
}

export const dataHandlers = {
  async 'data.backup'({ db, config: { home } }, { path }, caller) {
    try {
      sweepStaging(home, unfinishedBackups(resolve(path)))
      return { path: await withStaging(home, () => copying(backUp(db, home, resolve(path)), caller)) }
    } catch (error) {
      caller.signal.throwIfAborted()
      if (/^SQLITE_CORRUPT/.test(String((error as NodeJS.ErrnoException).code))) throw error
      throw new PinciteError('file_denied', `The backup could not be written (${toProblem(error).message}).`)
    }
  },

  async 'data.restore'(services, { path }, caller) {
    const { db, config } = services
    await withStaging(config.home, ({ scratchPath }) => restore(services, resolve(path), scratchPath(), caller))
    finishDeleting(db, config.home)
    return announceFolders(services)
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
    return announceFolders(services)
  },
} satisfies Partial<Handlers>
