import { randomUUID } from 'node:crypto'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { fileNameOf } from '../ingest/file-identity'
import { pathOnDisk } from '../ingest/paths'
import { sweepStaging } from '../ingest/staging'
import { deleteDiscardedCopies } from '../ingest/stored-copies'
import { deleteAbsence } from '../store/absences'
import { deleteSession, sessionsQuoting } from '../store/agent-sessions'
import { deleteChatsCiting } from '../store/chats'
import { type Db, transaction } from '../store/connection'
import { keptForNothing, type Trace, tracesOf } from '../store/departed'
import { deleteDocument, findDocuments, getDocument, requireDocument } from '../store/documents'
import { scrub } from '../store/erasure'
import { dismissWhereWatched } from '../store/folders'
import { deleteNotesCiting } from '../store/notes'
import { deleteReferenceItem } from '../store/references'
import { getSetting, setSetting } from '../store/settings'
import { earlierVersions, forgetSuccessor, successorOf } from '../store/successions'
import { forgetChosenLines } from '../store/table-cells'
import { automaticBackups, deleteAutomaticBackups, unfinishedBackups } from './data/backups'
import { onlyMatch, resolveDocument } from './scope'

/** Records that deleted text is to be wiped from the disk. Written with the deletion, so that a crash cannot lose it. */
export const owePurge = (db: Db) => setSetting(db, 'purgeOwed', randomUUID())

/** Finds a document of the library, or else one that has left it and of which there is still something to delete. */
export function resolveForRemoval(db: Db, reference: string, purge: boolean): { id: string; name: string } {
  const path = pathOnDisk(reference)
  if (findDocuments(db, reference, path).length > 0) return requireDocument(db, resolveDocument(db, reference))
  const name = reference.normalize('NFC')
  const traces = tracesOf(db, purge).filter(
    (trace) => trace.path === path || [trace.id, trace.name, fileNameOf(trace.path ?? '')].includes(name),
  )
  // The versions of one file count as one, under the last of them.
  const lastOf = ({ id }: Trace) => {
    const newer = id === reference ? null : successorOf(db, id)
    return newer && !getDocument(db, newer)?.current ? newer : id
  }
  const found = new Map(traces.map((trace) => [lastOf(trace), trace]))
  const id = onlyMatch(reference, [...found.keys()], (match) => found.get(match)?.path ?? name)
  return { id, name: found.get(id)?.name ?? name }
}

/** Deletes a document and its earlier versions. With `purge`, also whatever quotes them. */
export function removeDocument(db: Db, home: string, id: string, purge: boolean): void {
  transaction(db, () => {
    dismissWhereWatched(db, id)
    for (const version of [id, ...earlierVersions(db, id)]) {
      deleteDocument(db, version)
      deleteAbsence(db, version)
      forgetChosenLines(db, version)
      if (!purge) continue
      deleteChatsCiting(db, version)
      deleteNotesCiting(db, version)
      deleteReferenceItem(db, version)
      for (const session of sessionsQuoting(db, version)) deleteSession(db, session)
      forgetSuccessor(db, version)
      owePurge(db)
    }
  })
  deleteUncitedCopies(db, home)
}

/** Deletes the copies that were kept for citations which have since gone. False if one has to wait for a later call. */
export function deleteUncitedCopies(db: Db, home: string): boolean {
  if (keptForNothing(db).length > 0)
    transaction(db, () => {
      for (const id of keptForNothing(db)) deleteDocument(db, id)
    })
  return deleteDiscardedCopies(db, home)
}

/** Finishes whatever deleting is still owed, by this process or by one that died. */
export function finishDeleting(db: Db, home: string): void {
  const areCopiesGone = deleteUncitedCopies(db, home)
  sweepStaging(home, unfinishedBackups(automaticBackups(home)))
  const owed = getSetting(db, 'purgeOwed')
  if (owed === null) return
  deleteAutomaticBackups(home)
  scrub(db)
  if (!areCopiesGone) throw new PinciteError('file_locked', notice('copy.heldOpen'))
  transaction(db, () => getSetting(db, 'purgeOwed') === owed && setSetting(db, 'purgeOwed', null))
}
