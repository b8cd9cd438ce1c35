import { randomUUID } from 'node:crypto'
import { PinciteError } from '../../contract/errors'
import { automaticBackups, deleteAutomaticBackups, unfinishedBackups } from '../data/backups'
import { deleteSession, sessionsQuoting } from '../store/agent-sessions'
import { deleteChatsCiting } from '../store/chats'
import { type Db, transaction } from '../store/connection'
import { deleteDocument, earlierVersions } from '../store/documents'
import { scrub } from '../store/erasure'
import { getSetting, setSetting } from '../store/settings'
import { sweepStaging } from './staging'
import { deleteDiscardedCopies } from './stored-copies'

/** Records that deleted text is to be wiped from the disk. Written with the deletion, so that a crash cannot lose it. */
export const owePurge = (db: Db) => setSetting(db, 'purgeOwed', randomUUID())

/** Deletes a document and its earlier versions. With `purge`, also whatever quotes them. */
export function removeDocument(db: Db, home: string, id: string, purge: boolean): void {
  transaction(db, () => {
    for (const version of [id, ...earlierVersions(db, id)]) {
      deleteDocument(db, version)
      if (!purge) continue
      deleteChatsCiting(db, version)
      for (const session of sessionsQuoting(db, version)) deleteSession(db, session)
      owePurge(db)
    }
  })
  deleteDiscardedCopies(db, home)
}

/** Finishes whatever deleting is still owed, by this process or by one that died. */
export function finishDeleting(db: Db, home: string): void {
  const areCopiesGone = deleteDiscardedCopies(db, home)
  sweepStaging(home, unfinishedBackups(automaticBackups(home)))
  const owed = getSetting(db, 'purgeOwed')
  if (owed === null) return
  deleteAutomaticBackups(home)
  scrub(db)
  if (!areCopiesGone)
    throw new PinciteError(
      'file_locked',
      'Another program holds the library’s copy open. It will be deleted when Pincite next starts.',
    )
  transaction(db, () => getSetting(db, 'purgeOwed') === owed && setSetting(db, 'purgeOwed', null))
}
