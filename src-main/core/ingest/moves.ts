import { MAX_FILE_BYTES } from '../formats/limits'
import { markOccupied } from '../store/absences'
import { type Db, transaction } from '../store/connection'
import { getDocument } from '../store/documents'
import { markUnread } from '../store/folders'
import { type KnownFile, liftSource, recordSource, sourceAt } from '../store/sources'
import { contentIdOf, type Sighting, sightAll } from './file-identity'
import { deleteDiscardedCopies } from './stored-copies'
import { followFileName, forgetPath } from './versions'

/** Editors save by moving the file to such a name and writing it anew. */
const EDITORS_BACKUP = /~$|\.bak$/i

/** With `isCopy`, the source also stays where it is. */
type Move = { source: KnownFile; to: Sighting; isCopy: boolean }

/** Files that are the very same, whatever has been written to them since. */
function movesByIdentity(sources: readonly KnownFile[], files: readonly Sighting[]): Move[] {
  const byIdentity = Map.groupBy(files, ({ fileId }) => fileId)
  return sources.flatMap((source) => {
    const links = (source.fileId && byIdentity.get(source.fileId)) || []
    if (links.some(({ path }) => path === source.path)) return []
    const to = links.shift()
    return to && !EDITORS_BACKUP.test(to.path) ? { source, to, isCopy: false } : []
  })
}

/** The files that hold the bytes of a document which is known from another of these paths. */
async function filesByContent(db: Db, sources: readonly KnownFile[], files: readonly Sighting[]) {
  const bySize = Map.groupBy(sources, ({ bytes }) => bytes)
  const found = new Map<string, Sighting[]>()
  for (const file of files) {
    const id = bySize.get(file.bytes)?.some(({ path }) => path !== file.path) && (await contentIdOf(file.path))
    if (id && id !== sourceAt(db, file.path)?.doc) found.set(id, [...(found.get(id) ?? []), file])
  }
  return found
}

async function movesByContent(db: Db, sources: readonly KnownFile[], files: readonly Sighting[]): Promise<Move[]> {
  const byContent = await filesByContent(db, sources, files)
  const byPath = new Map(files.map((file) => [file.path, file]))
  const moves: Move[] = []
  for (const source of sources) {
    const twins = byContent.get(source.doc) ?? []
    const to = twins[0]
    const here = byPath.get(source.path)
    if (!to) continue
    const idHere = here && here.bytes <= MAX_FILE_BYTES ? await contentIdOf(here.path) : null
    if (idHere === source.doc) continue
    // A copy was put aside and the file then edited: it is the edited file that the user goes on with.
    const wasEditedInPlace =
      here?.fileId && here.fileId === source.fileId && !getDocument(db, idHere ?? '')?.current && !sourceAt(db, to.path)
    moves.push({ source, to, isCopy: Boolean(wasEditedInPlace || (here && EDITORS_BACKUP.test(to.path))) })
    twins.shift()
  }
  return moves
}

function apply(db: Db, home: string, found: readonly Move[]): void {
  // Another process may have seen the same moves.
  const moves = found.filter(({ source }) => sourceAt(db, source.path)?.doc === source.doc)
  const lifted = moves.map(({ source, isCopy }) => (isCopy ? null : liftSource(db, source.path)))
  for (const [i, { source, to }] of moves.entries()) {
    forgetPath(db, home, to.path)
    markOccupied(db, to.path)
    for (const path of [source.path, to.path]) markUnread(db, path)
    const put = lifted[i]
    if (put) put(to)
    else if (getDocument(db, source.doc)?.current) recordSource(db, source.doc, to)
  }
  for (const { source } of moves) followFileName(db, home, source.doc)
}

/**
 * Finds the documents whose files have moved among these paths, and has each follow its file. Done before the files
 * are read, it leaves an import nothing to decide but whether a path holds something new.
 */
export async function followMoves(db: Db, home: string, paths: readonly string[]): Promise<void> {
  const sources = paths.flatMap((path) => sourceAt(db, path) ?? [])
  if (sources.length === 0) return
  const files = await sightAll(paths)
  const certain = movesByIdentity(sources, files)
  const settled = new Set(certain.flatMap(({ source, to }) => [source, to]))
  const open = <T extends KnownFile | Sighting>(all: readonly T[]) => all.filter((one) => !settled.has(one))
  const moves = [...certain, ...(await movesByContent(db, open(sources), open(files)))]
  if (moves.length === 0) return
  transaction(db, () => apply(db, home, moves))
  deleteDiscardedCopies(db, home)
}
