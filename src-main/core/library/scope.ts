import { PinciteError } from '../../contract/errors'
import type { Scope } from '../../contract/library'
import { notice } from '../../contract/notice'
import { pathOnDisk } from '../ingest/paths'
import { collectionMembers } from '../store/collections'
import type { Db, DocIds } from '../store/connection'
import { findDocuments, getDocument } from '../store/documents'
import { sourcePaths } from '../store/sources'

/** The one document among those that a reference matches. `describe` tells several apart. */
export function onlyMatch(reference: string, ids: readonly string[], describe: (id: string) => string): string {
  const [only] = ids
  if (!only) throw new PinciteError('not_found', notice('library.noDocument', { reference }))
  if (ids.length === 1) return only
  const matches = ids.map((id) => `\n  ${id}  ${describe(id)}`)
  throw new PinciteError(
    'ambiguous_document',
    notice('library.ambiguous', { reference, count: ids.length, matches: matches.join('') }),
  )
}

/** The id of the one document that an id, a file name or a path refers to. */
export const resolveDocument = (db: Db, reference: string) =>
  onlyMatch(
    reference,
    findDocuments(db, reference, pathOnDisk(reference)),
    (id) => sourcePaths(db, id)[0] ?? getDocument(db, id)?.name ?? '',
  )

/** Also takes the id of an earlier version that is still held. */
export const resolveVersion = (db: Db, reference: string) =>
  getDocument(db, reference)?.current === false ? reference : resolveDocument(db, reference)

/** Named documents and a collection add up. With neither, the scope is the whole library. */
export function resolveScope(db: Db, { docs = [], collection }: Scope): DocIds {
  if (docs.length === 0 && collection === undefined) return null
  const members = collection === undefined ? [] : collectionMembers(db, collection)
  if (collection !== undefined && members.length === 0) {
    throw new PinciteError('not_found', notice('library.noCollection', { name: collection }))
  }
  return [...new Set([...docs.map((reference) => resolveDocument(db, reference)), ...members])]
}
