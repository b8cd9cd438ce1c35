import { PinciteError } from '../../contract/errors'
import type { Caller, Services } from '../services'
import { isUpload } from '../store/agent-sessions'
import type { Db } from '../store/connection'
import { insertContent } from '../store/content'
import { insertDefinitions } from '../store/definitions'
import { type DocumentRecord, saveDocument } from '../store/documents'
import { insertPassages } from '../store/passages'
import { readUserFile } from './files'
import { type Manner, readSource, type Source } from './sources'
import type { Staging } from './staging'
import { copyPath, displayPath, documentId, requireCopy } from './stored-copies'

/** The quick last step of an import, to be taken inside a transaction. */
export type Write = (db: Db) => void

/** Does the slow part: reads and indexes a file. The library is not touched, and not locked, until the write. */
export async function prepare(
  services: Services,
  staging: Staging,
  id: string,
  source: Source,
  manner: Manner,
  caller: Caller,
): Promise<Write> {
  const { display, ...document } = await readSource(services, 'index', source, manner, caller)
  const placeDisplay = display && (await staging.hold(display, displayPath(services.config.home, id)))
  const { title, format, encoding, warnings, pages, lines, picturesWaiting = false } = document
  const record = {
    ...{ id, name: source.name, title, format, encoding, warnings, picturesWaiting },
    encodingChosen: manner.encoding !== undefined && encoding !== null,
    bytes: source.bytes.length,
    pageCount: pages.length || null,
    lineCount: lines.length,
  }
  return (db) => {
    saveDocument(db, record)
    insertContent(db, id, document, document.places)
    insertDefinitions(db, id, document.definitions)
    insertPassages(db, id, document.passages)
    placeDisplay?.()
  }
}

/** The same from the library's own copy. An encoding that the user chose earlier still holds. */
export async function prepareAgain(
  services: Services,
  staging: Staging,
  { id, name, encoding, encodingChosen }: DocumentRecord,
  manner: Manner,
  caller: Caller,
): Promise<Write> {
  const bytes = await readUserFile(requireCopy(copyPath(services.config.home, id)))
  if (documentId(bytes) !== id && !isUpload(services.db, id))
    throw new PinciteError(
      'file_corrupt',
      "The library's copy of this file is damaged. Add the file again to restore it.",
    )
  const chosen = manner.encoding ?? ((encodingChosen && encoding) || undefined)
  return prepare(services, staging, id, { bytes, name, path: null }, { ...manner, encoding: chosen }, caller)
}
