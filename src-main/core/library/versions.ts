import { basename } from 'node:path'
import { titleFromName } from '../document/indexed'
import { isCited } from '../store/chats'
import { type Db, transaction } from '../store/connection'
import * as documents from '../store/documents'
import { deleteDiscardedCopies } from './stored-copies'

// What becomes of a document when the file behind it changes, moves or goes.

/** Takes a document out of the library, keeping it out of sight if a chat cites it. */
function withdraw(db: Db, id: string): void {
  if (isCited(db, id)) documents.retireDocument(db, id)
  else documents.deleteDocument(db, id)
}

/** A changed file takes its earlier version's place. */
export function supersede(db: Db, older: string, newer: string): void {
  const isGone = !documents.hasSources(db, older)
  documents.succeed(db, older, newer, isGone)
  if (isGone) withdraw(db, older)
}

export function rename(db: Db, { id, name, title }: documents.DocumentRecord, newName: string): void {
  documents.renameDocument(db, id, newName, title === titleFromName(name) ? titleFromName(newName) : title)
}

/** The file at this path is no more. Its document goes too, unless it is also known from elsewhere. */
export function forgetPath(db: Db, home: string, path: string): void {
  transaction(db, () => {
    const record = documents.getDocument(db, documents.documentAtPath(db, path) ?? '')
    if (!record) return
    documents.deleteSource(db, path)
    const names = documents.sourceNames(db, record.id)
    if (names[0] === undefined) withdraw(db, record.id)
    else if (record.name === basename(path).normalize('NFC') && !names.includes(record.name))
      rename(db, record, names[0])
  })
  deleteDiscardedCopies(db, home)
}
