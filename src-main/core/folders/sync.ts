import { stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { CallEvent } from '../../contract/events'
import { realPathOf, walk } from '../library/files'
import { importPaths } from '../library/import'
import { isWithin } from '../library/paths'
import { forgetPath } from '../library/versions'
import type { Caller, Services } from '../services'
import * as store from '../store/folders'

/** A file changed more lately than this may still be being written. */
export const SETTLE_MS = 1500
/** These say nothing of the file itself, so it is tried again. */
const PASSING_FAULTS = /^(?:cancelled|library_|file_denied|file_missing)/

export type Synced = { folders: string[]; isSettled: boolean }

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => null)

export async function identityOf(folder: string): Promise<string | null> {
  const entry = await statOf(folder)
  return entry?.isDirectory() ? `${entry.dev}:${entry.ino}` : null
}

async function look(path: string): Promise<(store.WatchedFile & { isSettled: boolean }) | null> {
  const entry = await statOf(path)
  if (!entry) return null
  const isSettled = Math.abs(Date.now() - Number(entry.mtimeMs)) >= SETTLE_MS
  return { path, stamp: `${entry.size}:${entry.mtimeNs}`, device: String(entry.dev), isSettled }
}

/** A file is deleted only if the drive that it was on is still there to show it. */
async function isOnMissingDrive({ path, device }: store.WatchedFile): Promise<boolean> {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const entry = await statOf(folder)
    if (entry) return String(entry.dev) !== device
  }
  return true
}

async function importChanged(
  services: Services,
  folder: string,
  changed: readonly store.WatchedFile[],
  caller: Caller,
) {
  const byPath = new Map(changed.map((file) => [file.path, file]))
  const emit = (event: CallEvent) => {
    const file = event.type === 'imported' && byPath.get(event.result.path)
    const error = event.type === 'imported' && 'error' in event.result ? event.result.error : null
    // The stamp is from before the reading, so a file that changed meanwhile is read again.
    if (file && error?.code !== 'cancelled') {
      const { path, stamp, device } = file
      store.saveWatchedFile(
        services.db,
        folder,
        { path, device, stamp: PASSING_FAULTS.test(error?.code ?? '') ? '' : stamp },
        error,
      )
    }
    caller.emit(event)
  }
  await importPaths(services, [...byPath.keys()], {}, { ...caller, emit })
  caller.signal.throwIfAborted()
}

/** Makes the library match one watched folder. */
export async function syncFolder(services: Services, folder: string, caller: Caller): Promise<Synced> {
  const { db, config, broadcast } = services
  const known = new Map(store.watchedFiles(db, folder).map((file) => [file.path, file]))
  const identity = await identityOf(folder)
  const { entries, folders } = await walk(folder, new Set([await realPathOf(config.home)]))
  const paths = entries.filter((entry) => typeof entry === 'string')
  const unlisted = entries.flatMap((entry) => (typeof entry === 'string' ? [] : entry.path))

  // With its drive unmounted, the path may lead to another folder, which holds none of the files.
  const isSame = identity === store.folderIdentity(db, folder)
  const isRecognised = isSame || (known.size === 0 ? paths.length > 0 : paths.some((path) => known.has(path)))
  if (store.folderIdentity(db, folder) === null) return { folders: [], isSettled: true }
  if (!identity || !isRecognised || unlisted.includes(folder)) {
    store.markUnavailable(db, folder)
    broadcast({ type: 'library-changed' })
    return { folders: [], isSettled: true }
  }
  store.saveFolder(db, folder, identity)

  const present = (await Promise.all(paths.map(look))).filter((file) => file !== null)
  const changed = present.filter(({ path, stamp }) => known.get(path)?.stamp !== stamp)
  const ready = changed.filter(({ isSettled }) => isSettled)
  if (ready.length > 0) await importChanged(services, folder, ready, caller)
  // Deletions wait for the additions, so that a renamed file keeps its document.
  const isSettled = ready.length === changed.length
  const here = new Set(paths)
  for (const file of isSettled ? [...known.values()].filter(({ path }) => !here.has(path)) : []) {
    const isHidden = unlisted.some((path) => isWithin(path, file.path))
    if (isHidden || (file.device !== identity.split(':')[0] && isSame && (await isOnMissingDrive(file)))) continue
    forgetPath(db, config.home, file.path)
    store.deleteWatchedFile(db, file.path)
    caller.emit({ type: 'gone', path: file.path })
  }
  for (const { path, stamp, device } of present.filter(
    (file) => known.get(file.path)?.stamp === file.stamp && known.get(file.path)?.device !== file.device,
  ))
    store.saveWatchedFile(db, folder, { path, stamp, device }, null)
  broadcast({ type: 'library-changed' })
  return { folders, isSettled }
}
