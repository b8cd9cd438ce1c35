import { resolve } from 'node:path'
import { PinciteError } from '../../contract/errors'
import type { Scope } from '../../contract/library'
import { listDocuments } from '../store/catalogue'
import { collectionMembers } from '../store/collections'
import type { Db, DocIds } from '../store/connection'
import { findDocuments, sourcePaths } from '../store/documents'

/** The id of the one document that an id, a file name or a path refers to. */
export function resolveDocument(db: Db, reference: string): string {
  const ids = findDocuments(db, reference, resolve(reference))
  const [only] = ids
  if (!only) throw new PinciteError('not_found', `The library has no document "${reference}".`)
  if (ids.length === 1) return only
  const matches = listDocuments(db, ids).map(({ id, name }) => `\n  ${id}  ${sourcePaths(db, id)[0] ?? name}`)
  throw new PinciteError(
    'ambiguous_document',
    `"${reference}" names ${ids.length} documents. Give an id or a path:${matches.join('')}`,
  )
}

/** Named documents and a collection add up. With neither, the scope is the whole library. */
export function resolveScope(db: Db, { docs = [], collection }: Scope): DocIds {
  if (docs.length === 0 && collection === undefined) return null
  const members = collection === undefined ? [] : collectionMembers(db, collection)
  if (collection !== undefined && members.length === 0) {
    throw new PinciteError('not_found', `The library has no collection "${collection}".`)
  }
  return [...new Set([...docs.map((reference) => resolveDocument(db, reference)), ...members])]
}
