import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename, resolve } from 'node:path'
import pLimit from 'p-limit'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Added, Attachment, FileFailure } from '../../contract/library'
import type { Document } from '../document/document'
import type { ReadOptions } from '../formats/reading'
import type { Caller, Services } from '../services'
import { recordUpload } from '../store/agent-sessions'
import { addToCollection } from '../store/collections'
import { type Db, explainStoreError, transaction } from '../store/connection'
import * as documents from '../store/documents'
import { clearFailure } from '../store/folders'
import { checkSize, expandPaths, readUserFile } from './files'
import { prepareIndex } from './index-document'
import { copyPath, deleteCopy, displayPath, documentId, requireFile, storeFile } from './stored-copies'
import { supersede } from './versions'

const FILES_AT_ONCE = Math.min(availableParallelism(), 4)

type ImportOptions = ReadOptions & { collection?: string }
/** A file's bytes. `path` is null when they came without one. */
type Source = Upload & { path: string | null }
/** A file that came without a path. With `session`, it belongs to that session of another agent. */
export type Upload = { bytes: Buffer; name: string; session?: string }

export function readSource(
  { readers, config }: Services,
  source: Source,
  { password, encoding }: ReadOptions,
  caller: Caller,
): Promise<Document> {
  const report = (pagesDone: number, pageCount: number | null) =>
    caller.emit({ type: 'reading', path: source.path ?? source.name, pagesDone, pageCount })
  report(0, null)
  return readers.read(
    { bytes: source.bytes, name: source.name, password, encoding, ocrFolders: config.ocrFolders },
    report,
    caller.signal,
  )
}

export const sourceAt = async (path: string): Promise<Source> => ({
  bytes: await readUserFile(path),
  name: basename(path).normalize('NFC'),
  path,
})

/** Reads a file and stores its copy. Nothing is written to the database yet. */
async function prepare(services: Services, id: string, source: Source, options: ReadOptions, caller: Caller) {
  const { home } = services.config
  const document = await readSource(services, source, options, caller)
  await storeFile(copyPath(home, id), source.bytes)
  if (document.display) await storeFile(displayPath(home, id), document.display)
  const encodingChosen = options.encoding !== undefined && document.encoding !== null
  return prepareIndex({ id, name: source.name, bytes: source.bytes.length, encodingChosen }, document)
}

/** Reads a document anew from the library's copy. An encoding that the user chose earlier still holds. */
export async function reread(
  services: Services,
  record: documents.DocumentRecord,
  options: ReadOptions,
  caller: Caller,
): Promise<void> {
  const { db, config, broadcast } = services
  const bytes = await readUserFile(requireFile(copyPath(config.home, record.id)))
  const encoding = options.encoding ?? ((record.encodingChosen && record.encoding) || undefined)
  const write = await prepare(
    services,
    record.id,
    { bytes, name: record.name, path: null },
    { ...options, encoding },
    caller,
  )
  transaction(db, () => documents.getDocument(db, record.id)?.current && write(db))
  broadcast({ type: 'library-changed' })
}

/** The document appears whole, in one transaction, or not at all. */
function commit(
  { db, config, broadcast }: Services,
  id: string,
  source: Source,
  options: ImportOptions,
  write?: (db: Db) => void,
): Added {
  const { added, obsolete } = transaction(db, () => {
    const isNew = !documents.getDocument(db, id)?.current
    if (isNew) write?.(db)
    const record = documents.getDocument(db, id)
    if (!record) throw new PinciteError('not_found', 'The document was removed while it was being added. Add it again.')
    const atPath = source.path === null ? null : documents.documentAtPath(db, source.path)
    const older = atPath === id ? null : atPath
    documents.recordSource(db, id, source.name, source.path)
    if (source.path !== null) clearFailure(db, source.path)
    if (source.session !== undefined) recordUpload(db, source.session, id)
    if (options.collection) addToCollection(db, options.collection, id)
    const status: Added['status'] = older ? 'updated' : isNew ? 'added' : 'unchanged'
    return {
      added: { path: source.path ?? source.name, docId: id, doc: record.name, status, warnings: record.warnings },
      obsolete: older && supersede(db, older, id) ? older : null,
    }
  })
  if (obsolete) deleteCopy(config.home, obsolete)
  broadcast({ type: 'library-changed' })
  return added
}

/** Does the slow part of an import, and returns the step that finishes it. */
async function stage(services: Services, source: Source, options: ImportOptions, caller: Caller): Promise<() => Added> {
  const id = documentId(source.bytes, source.session)
  const known = documents.getDocument(services.db, id)
  const copy = copyPath(services.config.home, id)
  if (known?.current && !existsSync(copy)) await storeFile(copy, source.bytes)
  const isRecoded =
    known?.current && known.encoding && options.encoding && options.encoding.toLowerCase() !== known.encoding
  if (isRecoded) await reread(services, known, options, caller)
  const write = known?.current ? undefined : await prepare(services, id, source, options, caller)
  return () => commit(services, id, source, options, write)
}

/** Imports files and folders. A file that fails does so alone. */
export async function importPaths(
  services: Services,
  paths: readonly string[],
  options: ImportOptions,
  caller: Caller,
) {
  const { home } = services.config
  // A library that cannot be opened is one error, not one for every file.
  void services.db
  const entries = await expandPaths(paths, home)
  caller.emit({ type: 'queued', paths: entries.map((entry) => (typeof entry === 'string' ? entry : entry.path)) })

  const limit = pLimit(FILES_AT_ONCE)
  let previous: Promise<unknown> = Promise.resolve()
  const importOne = async (path: string, turn: Promise<unknown>): Promise<Added | FileFailure> => {
    try {
      caller.signal.throwIfAborted()
      const finish = await stage(services, await sourceAt(path), options, caller)
      // Files are read side by side but enter in order, so the same folder always gives the same library.
      await turn
      return finish()
    } catch (error) {
      await turn
      return { path, error: toProblem(explainStoreError(error, home)) }
    }
  }
  const results = entries.map((entry) => {
    const turn = previous
    const result = limit(() => (typeof entry === 'string' ? importOne(entry, turn) : turn.then(() => entry))).then(
      (outcome) => {
        caller.emit({ type: 'imported', result: outcome })
        return outcome
      },
    )
    previous = result
    return result
  })
  return Promise.all(results)
}

/** Imports a file that came without a path. */
export async function importBytes(
  services: Services,
  { name, bytes, session }: Upload,
  caller: Caller,
): Promise<Added | FileFailure> {
  try {
    checkSize(bytes.length)
    return (await stage(services, { bytes, name: basename(name), path: null, session }, {}, caller))()
  } catch (error) {
    return { path: name, error: toProblem(explainStoreError(error, services.config.home)) }
  }
}

/** Imports the files that came with a message. Throws, naming the file, only if none of them can be read. */
export async function importAttachments(
  services: Services,
  attachments: readonly (Attachment | Upload)[],
  caller: Caller,
) {
  const paths = attachments.flatMap((attachment) => ('path' in attachment ? [resolve(attachment.path)] : []))
  const results = paths.length > 0 ? await importPaths(services, paths, {}, caller) : []
  for (const file of attachments.filter((attachment) => 'name' in attachment)) {
    const upload = 'bytes' in file ? file : { name: file.name, bytes: Buffer.from(file.base64, 'base64') }
    results.push(await importBytes(services, upload, caller))
  }
  caller.signal.throwIfAborted()
  const failed = results.filter((result) => 'error' in result)
  const problems = failed.map(({ path, error }) => `${basename(path)}: ${error.message}`)
  if (failed[0] && failed.length === results.length) throw new PinciteError(failed[0].error.code, problems.join(' '))
  return { docIds: results.flatMap((result) => ('docId' in result ? [result.docId] : [])), problems }
}
