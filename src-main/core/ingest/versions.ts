import * as absences from '../store/absences'
import { addToCollection, collectionsOf } from '../store/collections'
import type { Db } from '../store/connection'
import { isWanted } from '../store/departed'
import { type DocumentRecord, deleteDocument, getDocument, renameDocument, retireDocument } from '../store/documents'
import { isWatchedFile } from '../store/folders'
import { deleteSource, type KnownFile, recordSource, sourceAt, sourcesOf } from '../store/sources'
import { earlierVersions, forgetSuccessor, keepVersion, recordSuccession, successorOf } from '../store/successions'
import { titleFromName } from '../text/document/title'
import { recordOrigin } from './stored-copies'

// What becomes of a document when the file behind it changes or goes. All of it is done inside a transaction.

/** `named`: the name is the user's own, so it no longer follows the file's. */
export function rename(db: Db, { id, name, title }: DocumentRecord, newName: string, named: boolean): void {
  renameDocument(db, id, newName, title === titleFromName(name) ? titleFromName(newName) : title, named)
}

/** Keeps a document under the name of its file, unless the user has named it. */
export function followFileName(db: Db, home: string, id: string): void {
  const [record, [first]] = [getDocument(db, id), sourcesOf(db, id)]
  if (!record || !first) return
  if (!record.named && record.name !== first.name) rename(db, record, first.name, false)
  recordOrigin(home, id, first)
}

/** Takes a document out of the library, keeping it out of sight if it is cited or can be compared. Versions that are no longer wanted go. */
function withdraw(db: Db, id: string): void {
  if (isWanted(db, id)) retireDocument(db, id)
  else deleteDocument(db, id)
  for (const version of earlierVersions(db, successorOf(db, id) ?? id))
    if (!isWanted(db, version)) deleteDocument(db, version)
}

/** The file at this path is no more. Its document goes too, unless it is also known from elsewhere. */
export function forgetPath(db: Db, home: string, path: string): void {
  const source = sourceAt(db, path)
  if (!source) return
  deleteSource(db, path)
  if (sourcesOf(db, source.doc).length === 0) {
    absences.recordAbsence(db, source)
    withdraw(db, source.doc)
  } else followFileName(db, home, source.doc)
}

/** Gives a document the name, the collections and the chats of one that it takes the place of. */
export function inherit(db: Db, { doc, name, collections }: absences.Belongings, heir: string): void {
  const record = getDocument(db, heir)
  if (record && name !== null && !record.named) rename(db, record, name, true)
  for (const collection of collections) addToCollection(db, collection, heir)
  if (doc !== heir) recordSuccession(db, doc, heir)
  absences.deleteAbsence(db, doc)
}

/** A changed file takes its earlier version's place. A mere copy of that version hands on only its collections. */
function supersede(db: Db, home: string, { doc, path, isFirst }: KnownFile, newer: string): void {
  const older = getDocument(db, doc)
  if (!older) return
  const collections = collectionsOf(db, doc)
  if (isFirst) {
    inherit(db, { doc, name: older.named ? older.name : null, collections }, newer)
    rename(db, older, older.name, false)
    if (isWatchedFile(db, path)) keepVersion(db, doc, newer)
  } else for (const collection of collections) addToCollection(db, collection, newer)
  if (sourcesOf(db, doc).length === 0) withdraw(db, doc)
  else followFileName(db, home, doc)
}

type Arrived = { id: string; isNew: boolean; name: string; path: string | null; fileId?: string | null }

/** Records where a document came from. True if the path held another, of which this is the next version. */
export function arrive(db: Db, home: string, arrived: Arrived): boolean {
  const { id, isNew, path, fileId = null } = arrived
  const atPath = path === null ? null : sourceAt(db, path)
  const older = atPath?.doc === id ? null : atPath
  const returning = absences.absenceOfFile(db, fileId)
  const absent =
    returning ?? absences.absenceOf(db, id) ?? (isNew && !older ? absences.absenceAwaitedAt(db, path) : null)
  if (isNew) forgetSuccessor(db, id)
  // A file that is back from elsewhere is no version of the one that it has overwritten.
  if (older && returning) forgetPath(db, home, older.path)
  recordSource(db, id, arrived)
  if (older && !returning) supersede(db, home, older, id)
  if (absent) inherit(db, absent, id)
  absences.deleteAbsence(db, id)
  if (path !== null) absences.markOccupied(db, path)
  return older !== null
}
