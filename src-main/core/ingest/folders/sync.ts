import type { CallEvent } from '../../../contract/events'
import type { Caller } from '../../base/calls'
import { absenceOf } from '../../store/absences'
import { transaction } from '../../store/connection'
import * as store from '../../store/folders'
import { type KnownFile, sourceAt } from '../../store/sources'
import { earlierVersions } from '../../store/successions'
import { importPaths } from '../import'
import { followMoves } from '../moves'
import type { ImportNeeds } from '../needs'
import { deleteDiscardedCopies } from '../stored-copies'
import { forgetPath, inherit } from '../versions'
import { dismissedAmong } from './dismissed'
import { heirsOf, mayBeSameFile } from './heirs'
import { type Present, type Survey, survey } from './survey'

/** These say nothing of the file itself, so it is tried again. */
const PASSING_FAULTS = /^(?:library_|file_denied|file_missing|not_found)/

/** `trees` has the folders under each watched folder, itself first. */
export type Synced = { trees: string[][]; isSettled: boolean }

async function surveyAll({ db, config }: ImportNeeds): Promise<Survey[]> {
  const surveys: Survey[] = []
  for (const { path } of store.listFolders(db).filter(({ paused }) => !paused)) {
    const found = await survey(db, config.home, path)
    if (!found) {
      store.markUnavailable(db, path)
      continue
    }
    transaction(db, () => store.recordDrives(db, path, found.identity, found.present.filter(isOnAnotherDrive)))
    surveys.push(found)
  }
  return surveys
}

const isOnAnotherDrive = ({ known, device, mount }: Present) =>
  known !== undefined && (known.device !== device || known.mount !== mount)

/** Resolves to the documents that are new to the library, and no version of an earlier one. */
async function importChanged(needs: ImportNeeds, changed: readonly Present[], caller: Caller): Promise<KnownFile[]> {
  const { db, config } = needs
  const dismissed = await dismissedAmong(db, changed)
  for (const file of dismissed)
    transaction(db, () => {
      forgetPath(db, config.home, file.path)
      store.saveWatchedFile(db, file.folder, file, null)
    })
  const byPath = new Map(changed.filter((file) => !dismissed.has(file)).map((file) => [file.path, file]))
  const emit = (event: CallEvent) => {
    const file = event.type === 'imported' && byPath.get(event.result.path)
    const error = event.type === 'imported' && 'error' in event.result ? event.result.error : null
    // The stamp is from before the reading, so a file that changed meanwhile is read again.
    if (file && error?.code !== 'cancelled') {
      const stamp = PASSING_FAULTS.test(error?.code ?? '') ? '' : file.stamp
      store.saveWatchedFile(db, file.folder, { ...file, stamp }, error)
    }
    caller.emit(event)
  }
  const results = byPath.size > 0 ? await importPaths(needs, [...byPath.keys()], {}, { ...caller, emit }) : []
  caller.signal.throwIfAborted()
  return results
    .flatMap((result) => ('status' in result && result.status === 'added' && sourceAt(db, result.path)) || [])
    .filter(({ doc }) => earlierVersions(db, doc).length === 0)
}

function forgetGone({ db, config }: ImportNeeds, gone: readonly string[], added: readonly KnownFile[], caller: Caller) {
  const heirs = heirsOf(
    db,
    gone.flatMap((path) => sourceAt(db, path) ?? []),
    added,
  )
  for (const path of gone) {
    transaction(db, () => {
      const doc = sourceAt(db, path)?.doc ?? ''
      forgetPath(db, config.home, path)
      const absent = absenceOf(db, doc)
      const heir = heirs.get(doc)
      if (absent && heir) inherit(db, absent, heir)
      store.deleteWatchedFile(db, path)
    })
    caller.emit({ type: 'gone', path })
  }
  deleteDiscardedCopies(db, config.home)
}

/** Makes the library match the watched folders. They are taken together, because a file may move between them. */
export async function syncFolders(needs: ImportNeeds, caller: Caller): Promise<Synced> {
  const { db, config, broadcast } = needs
  const surveys = await surveyAll(needs)
  const changed = surveys.flatMap(({ present }) => present).filter(({ stamp, known }) => known?.stamp !== stamp)
  const gone = surveys.flatMap((found) => found.gone)
  await followMoves(db, config.home, [...changed.map(({ path }) => path), ...gone])
  // A document may have followed its file to a path that is not read yet. It must go if that file does.
  for (const file of changed.filter(({ path, known }) => !known && sourceAt(db, path)))
    store.saveWatchedFile(db, file.folder, { ...file, stamp: '' }, null)

  const { ready = [], unsettled = [] } = Object.groupBy(changed, ({ isSettled }) => (isSettled ? 'ready' : 'unsettled'))
  const added = await importChanged(needs, ready, caller)
  // A deletion waits only for a new file that may prove to be the same one.
  const arriving = unsettled.filter(({ path }) => !sourceAt(db, path))
  const isCertain = (path: string) => {
    const source = sourceAt(db, path)
    return !source || !arriving.some((file) => mayBeSameFile(source, file))
  }
  forgetGone(needs, gone.filter(isCertain), added, caller)
  if (store.listFolders(db).length > 0) broadcast({ type: 'library-changed' })
  return { trees: surveys.map(({ folders }) => folders), isSettled: unsettled.length === 0 }
}
