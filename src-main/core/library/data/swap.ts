import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { moveFile } from '../../base/move-file'
import type { OnPages } from '../../formats/reading'
import { recordOrigin } from '../../ingest/stored-copies'
import { isGgufPath } from '../../models/llama/files'
import { type Db, transaction } from '../../store/connection'
import { discard, discardedIds, storedDocuments } from '../../store/documents'
import { explainStoreError } from '../../store/failures'
import { DATABASE_FILE, openDatabase } from '../../store/open'
import { getSetting, setSetting } from '../../store/settings'
import { allDocumentIds, openSnapshot, replaceWith } from '../../store/snapshots'
import { automaticBackups, backUp } from './backups'

/** Where text is sent is chosen on this machine, never by a backup. */
const THIS_MACHINES_SETTINGS = ['ollamaServer', 'agent', 'purgeOwed', 'machineSpeed'] as const

export type StagedFile = { from: string; to: string }
/** `database` and the files of `moves` are staged, and have been checked. */
export type SwapRequest = { home: string; database: string; moves: StagedFile[] }

function carryOver(present: Db, restored: Db): void {
  const kept = new Set(allDocumentIds(restored))
  transaction(restored, () => {
    for (const key of THIS_MACHINES_SETTINGS) setSetting(restored, key, getSetting(present, key))
    // A path would have the engine open whatever file the backup names.
    if (isGgufPath(getSetting(restored, 'chatModel') ?? ''))
      setSetting(restored, 'chatModel', getSetting(present, 'chatModel'))
    for (const id of [...allDocumentIds(present), ...discardedIds(present)]) if (!kept.has(id)) discard(restored, id)
  })
}

/** The last step of a restore, done in a worker. All of it is under the write lock, so no other writer's work is lost. */
export async function swapLibrary({ home, database, moves }: SwapRequest, onProgress: OnPages): Promise<null> {
  const path = join(home, DATABASE_FILE)
  const present = openSnapshot(path)
  const restored = openDatabase(database)
  function onLocked(): void {
    for (const { done, total } of backUp(present, home, automaticBackups(home))) onProgress(done, total)
    carryOver(present, restored)
    for (const { from, to } of moves) {
      mkdirSync(dirname(to), { recursive: true, mode: 0o700 })
      moveFile(from, to)
    }
    for (const { id, name, session } of storedDocuments(restored))
      if (session === null) recordOrigin(home, id, { name, path: null })
  }
  try {
    await replaceWith(path, restored, { onLocked, onProgress })
    return null
  } catch (error) {
    throw explainStoreError(error, home)
  } finally {
    present.close()
    restored.close()
  }
}
