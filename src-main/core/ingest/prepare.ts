import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { READER_VERSIONS } from '../formats/reader-versions'
import { isUpload } from '../store/agent-sessions'
import type { Db } from '../store/connection'
import { insertContent } from '../store/content'
import { insertDefinitions } from '../store/definitions'
import { type DocumentRecord, type NewDocument, saveDocument } from '../store/documents'
import { insertPassages } from '../store/passages'
import { holdVectors } from '../store/vectors'
import { ANALYSIS_VERSION } from '../text/analysis-version'
import type { IndexedDocument } from '../text/document/indexed'
import { readUserFile } from './files'
import { type IncomingFile, type ReadSettings, readIncoming } from './incoming'
import { INDEX_JOB } from './jobs'
import type { ImportNeeds } from './needs'
import type { Staging } from './staging'
import { copyPath, displayPath, documentId, requireCopy } from './stored-copies'

/** The quick last step of an import, to be taken inside a transaction. */
export type Write = (db: Db) => void

type Provenance = Pick<NewDocument, 'id' | 'name' | 'bytes' | 'encodingChosen' | 'readerVersion' | 'readerTried'>

/** Saves a document in the place of any earlier index of it. Passages that are as they were keep their vectors. */
export function writeOf(document: IndexedDocument, provenance: Provenance): Write {
  const { title, format, encoding, warnings, pages, lines, picturesWaiting = false, paper = null } = document
  const { id } = provenance
  const record = {
    ...provenance,
    title,
    format,
    encoding,
    warnings,
    picturesWaiting,
    paper,
    analysisVersion: ANALYSIS_VERSION,
    pageCount: pages.length || null,
    lineCount: lines.length,
  }
  return (db) => {
    const putVectorsBack = holdVectors(db, id)
    saveDocument(db, record)
    insertContent(db, id, document, document.places)
    insertDefinitions(db, id, document.definitions)
    insertPassages(db, id, document.passages)
    putVectorsBack()
  }
}

/** Does the slow part: reads and indexes a file. The library is not touched, and not locked, until the write. */
export async function prepare(
  needs: ImportNeeds,
  staging: Staging,
  id: string,
  file: IncomingFile,
  settings: ReadSettings,
  caller: Caller,
): Promise<Write> {
  const { display, ...document } = await readIncoming(needs, INDEX_JOB, file, settings, caller)
  settings.vet?.(document)
  const placeDisplay = display && (await staging.hold(display, displayPath(needs.config.home, id)))
  const write = writeOf(document, {
    id,
    name: file.name,
    bytes: file.bytes.length,
    encodingChosen: settings.encoding !== undefined && document.encoding !== null,
    readerVersion: READER_VERSIONS[document.format],
    readerTried: READER_VERSIONS[document.format],
  })
  return (db) => {
    write(db)
    placeDisplay?.()
  }
}

/** The same from the library's own copy. An encoding that the user chose earlier still holds. */
export async function prepareAgain(
  needs: ImportNeeds,
  staging: Staging,
  { id, name, encoding, encodingChosen }: DocumentRecord,
  settings: ReadSettings,
  caller: Caller,
): Promise<Write> {
  const bytes = await readUserFile(requireCopy(copyPath(needs.config.home, id)))
  if (documentId(bytes) !== id && !isUpload(needs.db, id))
    throw new PinciteError('file_corrupt', notice('copy.damaged'))
  const chosen = settings.encoding ?? ((encodingChosen && encoding) || undefined)
  return prepare(needs, staging, id, { bytes, name, path: null }, { ...settings, encoding: chosen }, caller)
}
