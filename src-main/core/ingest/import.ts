import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import pLimit from 'p-limit'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Added, FileFailure } from '../../contract/library'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { log, traceOf } from '../base/log'
import { checkSize } from '../formats/limits'
import { recordUpload } from '../store/agent-sessions'
import { addToCollection } from '../store/collections'
import { type Db, transaction } from '../store/connection'
import { getDocument, requireDocument } from '../store/documents'
import { explainStoreError } from '../store/failures'
import { clearFailure, undismiss } from '../store/folders'
import { unqueue } from '../store/queued-imports'
import { WORKERS } from '../workers/pool'
import { expandPaths } from './files'
import { fileAt, type IncomingFile, type ReadSettings, type Upload } from './incoming'
import { followMoves } from './moves'
import type { ImportNeeds } from './needs'
import { prepare, type Write } from './prepare'
import { reread } from './reread'
import { type Staging, withStaging } from './staging'
import { copyPath, deleteDiscardedCopies, displayPath, documentId, recordOrigin } from './stored-copies'
import { arrive } from './versions'

/** Files enter in order. This many may be read ahead of a slow one, so that no core waits for it. */
const READ_AHEAD = 4 * WORKERS
/** An import that is over this soon never rests for questions. */
const UNHINDERED_MS = 2000

/** `isUrgent`: a question is waiting for these files. */
export type ImportOptions = ReadSettings & { collection?: string; isUrgent?: boolean }
type Arrival = Omit<IncomingFile, 'bytes'> & { id: string; collection?: string; write?: Write; placeCopy?: () => void }

const isCurrent = (db: Db, id: string) => getDocument(db, id)?.current === true

/** The document appears whole, in one transaction, or not at all. */
function commit({ db, config, broadcast }: ImportNeeds, arrival: Arrival): Added {
  const { id, name, path, session, collection } = arrival
  const added = transaction(db, () => {
    const isNew = !isCurrent(db, id)
    if (isNew) arrival.write?.(db)
    if (!isCurrent(db, id)) throw new PinciteError('not_found', notice('document.removedMeanwhile'))
    const isUpdate = arrive(db, config.home, { ...arrival, isNew })
    undismiss(db, id)
    if (path !== null) {
      clearFailure(db, path)
      unqueue(db, path)
    }
    if (session !== undefined) recordUpload(db, session, id)
    if (collection) addToCollection(db, collection, id)
    if (isNew && session === undefined) recordOrigin(config.home, id, arrival)
    arrival.placeCopy?.()
    const unlessUpdate = isNew ? 'added' : 'unchanged'
    const status: Added['status'] = isUpdate ? 'updated' : unlessUpdate
    const record = requireDocument(db, id)
    return { path: path ?? name, docId: id, doc: record.name, status, warnings: record.warnings }
  })
  deleteDiscardedCopies(db, config.home)
  broadcast({ type: 'library-changed' })
  return added
}

/** Does the slow part of an import. A file that the library holds already is not read again. */
async function stage(
  needs: ImportNeeds,
  staging: Staging,
  file: IncomingFile,
  options: ImportOptions,
  caller: Caller,
): Promise<Arrival> {
  const { bytes, ...origin } = file
  const id = documentId(bytes, file.session)
  const arrival = { ...origin, id, collection: options.collection }
  const known = getDocument(needs.db, id)
  const copy = copyPath(needs.config.home, id)
  if (!known?.current) {
    const write = await prepare(needs, staging, id, file, options, caller)
    return { ...arrival, write, placeCopy: await staging.hold(bytes, copy) }
  }
  const isSound = await readFile(copy).then(
    (stored) => stored.equals(bytes),
    () => false,
  )
  if (!isSound) (await staging.hold(bytes, copy))()
  const isRecoded = known.encoding && options.encoding && options.encoding.toLowerCase() !== known.encoding
  const lacksDisplay = known.format === 'image' && !existsSync(displayPath(needs.config.home, id))
  if (isRecoded || lacksDisplay) await reread(needs, known, options, caller)
  return arrival
}

function failure({ config }: ImportNeeds, path: string, cause: unknown): FileFailure {
  const explained = explainStoreError(cause, config.home)
  const error = toProblem(explained)
  if (error.code !== 'cancelled') log(config.home, `a file was not imported: ${traceOf(explained)}`)
  return { path, error }
}

/** Imports files and folders. A file that fails does so alone. */
export async function importPaths(needs: ImportNeeds, paths: readonly string[], given: ImportOptions, caller: Caller) {
  const { home } = needs.config
  // A library that cannot be opened is one error, not one for every file.
  void needs.db
  const entries = await expandPaths(paths, home)
  caller.emit({ type: 'queued', paths: entries.map((entry) => (typeof entry === 'string' ? entry : entry.path)) })
  await followMoves(
    needs.db,
    home,
    entries.filter((entry) => typeof entry === 'string'),
  )
  const options = given.isUrgent ? given : { ...given, givingWay: { home, from: Date.now() + UNHINDERED_MS } }
  const inHand = pLimit(READ_AHEAD)
  const reading = pLimit(WORKERS)

  async function importOne(staging: Staging, path: string, turn: Promise<unknown>): Promise<Added | FileFailure> {
    const read = async () => {
      caller.signal.throwIfAborted()
      return stage(needs, staging, await fileAt(path), options, caller)
    }
    try {
      const arrival = await reading(read)
      // Files are read side by side but enter in order, so the same folder always gives the same library.
      await turn
      // A file ahead of this one may have replaced the document that this is a copy of.
      return commit(needs, arrival.write || isCurrent(needs.db, arrival.id) ? arrival : await read())
    } catch (error) {
      await turn
      return failure(needs, path, error)
    }
  }

  return withStaging(home, (staging) => {
    let previous: Promise<unknown> = Promise.resolve()
    const results = entries.map((entry) => {
      const turn = previous
      const result = inHand(async () => {
        const outcome = await (typeof entry === 'string' ? importOne(staging, entry, turn) : turn.then(() => entry))
        caller.emit({ type: 'imported', result: outcome })
        return outcome
      })
      previous = result
      return result
    })
    return Promise.all(results)
  })
}

/** Imports a file that came without a path. */
export async function importBytes(
  needs: ImportNeeds,
  { name, bytes, session }: Upload,
  caller: Caller,
): Promise<Added | FileFailure> {
  try {
    checkSize(bytes.length)
    const file = { bytes, name: basename(name), path: null, session }
    return await withStaging(needs.config.home, async (staging) =>
      commit(needs, await stage(needs, staging, file, {}, caller)),
    )
  } catch (error) {
    return failure(needs, name, error)
  }
}
