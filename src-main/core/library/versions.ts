import { basename } from 'node:path'
import { isCited } from '../store/chats'
import { type Db, transaction } from '../store/connection'
import * as documents from '../store/documents'
import { titleFromName } from './index-document'
import { deleteCopy } from './stored-copies'

// What becomes of a document when the file behind it changes, moves or goes.

/** Takes a document out of the library, keeping it out of sight if a chat cites it. True if it is gone for good. */
function withdraw(db: Db, id: string): boolean {
  const isNeeded = isCited(db, id)
  if (isNeeded) documents.retireDocument(db, id)
  else documents.deleteDocument(db, id)
  return !isNeeded
}

/** A changed file takes its earlier version's place. True if that version is gone for good. */
export function supersede(db: Db, older: string, newer: string): boolean {
  const isGone = !documents.hasSources(db, older)
  documents.succeed(db, older, newer, isGone)
  return isGone && withdraw(db, older)
}

export function rename(db: Db, { id, name, title }: documents.DocumentRecord, newName: string): void {
  documents.renameDocument(db, id, newName, title === titleFromName(name) ? titleFromName(newName) : title)
}

/** The file at this path is no more. Its document goes too, unless it is also known from elsewhere. */
export function forgetPath(db: Db, home: string, path: string): void {
  const obsolete = transaction(db, () => {
    const record = documents.getDocument(db, documents.documentAtPath(db, path) ?? '')
    if (!record) return null
    documents.deleteSource(db, path)
    const names = documents.sourceNames(db, record.id)
    if (names[0] === undefined) return withdraw(db, record.id) ? record.id : null
    if (record.name === basename(path).normalize('NFC') && !names.includes(record.name)) rename(db, record, names[0])
    return null
  })
  if (obsolete) deleteCopy(home, obsolete)
}
