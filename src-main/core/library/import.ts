import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import pLimit from 'p-limit'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Added, FileFailure } from '../../contract/library'
import type { Caller, Services } from '../services'
import { recordUpload } from '../store/agent-sessions'
import { addToCollection } from '../store/collections'
import { transaction } from '../store/connection'
import * as documents from '../store/documents'
import { explainStoreError } from '../store/failures'
import { clearFailure } from '../store/folders'
import { WORKERS } from '../workers/pool'
import { checkSize, expandPaths } from './files'
import { prepare, type Write } from './prepare'
import { reread } from './reread'
import { type Manner, type Source, sourceAt, type Upload } from './sources'
import { type Staging, withStaging } from './staging'
import { copyPath, deleteDiscardedCopies, displayPath, documentId, recordOrigin } from './stored-copies'
import { supersede } from './versions'

/** Files enter in order. This many may be read ahead of a slow one, so that no core waits for it. */
const READ_AHEAD = 4 * WORKERS
/** An import that is over this soon never rests for questions. */
const UNHINDERED_MS = 2000

/** `isUrgent`: a question is waiting for these files. */
type ImportOptions = Manner & { collection?: string; isUrgent?: boolean }
type Arrival = Omit<Source, 'bytes'> & { id: string; collection?: string; write?: Write; placeCopy?: () => void }

/** The document appears whole, in one transaction, or not at all. */
function commit({ db, config, broadcast }: Services, arrival: Arrival): Added {
  const { id, name, path, session, collection } = arrival
  const added = transaction(db, () => {
    const isNew = !documents.getDocument(db, id)?.current
    if (isNew) arrival.write?.(db)
    const record = documents.getDocument(db, id)
    if (!record?.current)
      throw new PinciteError('not_found', 'The document was removed while it was being added. Add it again.')
    const atPath = path === null ? null : documents.documentAtPath(db, path)
    const older = atPath === id ? null : atPath
    documents.recordSource(db, id, name, path)
    if (path !== null) clearFailure(db, path)
    if (session !== undefined) recordUpload(db, session, id)
    if (collection) addToCollection(db, collection, id)
    if (older) supersede(db, older, id)
    if (isNew && session === undefined) recordOrigin(config.home, id, arrival)
    arrival.placeCopy?.()
    const status: Added['status'] = older ? 'updated' : isNew ? 'added' : 'unchanged'
    return { path: path ?? name, docId: id, doc: record.name, status, warnings: record.warnings }
  })
  deleteDiscardedCopies(db, config.home)
  broadcast({ type: 'library-changed' })
  return added
}

/** Does the slow part of an import. A file that the library holds already is not read again. */
async function stage(
  services: Services,
  staging: Staging,
  source: Source,
  options: ImportOptions,
  caller: Caller,
): Promise<Arrival> {
  const { bytes, ...origin } = source
  const id = documentId(bytes, source.session)
  const arrival = { ...origin, id, collection: options.collection }
  const known = documents.getDocument(services.db, id)
  const copy = copyPath(services.config.home, id)
  if (!known?.current) {
    const write = await prepare(services, staging, id, source, options, caller)
    return { ...arrival, write, placeCopy: await staging.hold(bytes, copy) }
  }
  const isSound = await readFile(copy).then(
    (stored) => stored.equals(bytes),
    () => false,
  )
  if (!isSound) (await staging.hold(bytes, copy))()
  const isRecoded = known.encoding && options.encoding && options.encoding.toLowerCase() !== known.encoding
  const lacksDisplay = known.format === 'image' && !existsSync(displayPath(services.config.home, id))
  if (isRecoded || lacksDisplay) await reread(services, known, options, caller)
  return arrival
}

const failure = ({ config }: Services, path: string, error: unknown): FileFailure => ({
  path,
  error: toProblem(explainStoreError(error, config.home)),
})

/** Imports files and folders. A file that fails does so alone. */
export async function importPaths(services: Services, paths: readonly string[], given: ImportOptions, caller: Caller) {
  const { home } = services.config
  // A library that cannot be opened is one error, not one for every file.
  void services.db
  const entries = await expandPaths(paths, home)
  caller.emit({ type: 'queued', paths: entries.map((entry) => (typeof entry === 'string' ? entry : entry.path)) })
  const options = given.isUrgent ? given : { ...given, givingWay: { home, from: Date.now() + UNHINDERED_MS } }
  const [inHand, reading] = [pLimit(READ_AHEAD), pLimit(WORKERS)]

  async function importOne(staging: Staging, path: string, turn: Promise<unknown>): Promise<Added | FileFailure> {
    try {
      const arrival = await reading(async () => {
        caller.signal.throwIfAborted()
        return stage(services, staging, await sourceAt(path), options, caller)
      })
      // Files are read side by side but enter in order, so the same folder always gives the same library.
      await turn
      return commit(services, arrival)
    } catch (error) {
      await turn
      return failure(services, path, error)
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
  services: Services,
  { name, bytes, session }: Upload,
  caller: Caller,
): Promise<Added | FileFailure> {
  try {
    checkSize(bytes.length)
    const source = { bytes, name: basename(name), path: null, session }
    return await withStaging(services.config.home, async (staging) =>
      commit(services, await stage(services, staging, source, {}, caller)),
    )
  } catch (error) {
    return failure(services, name, error)
  }
}
