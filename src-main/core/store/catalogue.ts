import { type Db, type DocIds, sql } from './connection'
import { DOCUMENT_COLUMNS, type DocumentRecord, type DocumentRow, fromRow } from './documents'

// Every question looks over the documents, so the list of them is kept until one changes.

export type Catalogued = DocumentRecord & { addedAt: number }
type Catalogue = { revision: number; all: readonly Catalogued[]; own: readonly Catalogued[] }

const catalogues = new WeakMap<Db, Catalogue>()

/** Changes whenever a document does. */
export const revisionOf = (db: Db) => sql<number>(db, 'SELECT revision FROM catalogue').pluck().get() ?? 0

function catalogueOf(db: Db): Catalogue {
  const revision = revisionOf(db)
  const known = catalogues.get(db)
  if (known?.revision === revision) return known
  const all = sql<DocumentRow & { addedAt: number; isUpload: number }>(
    db,
    `SELECT ${DOCUMENT_COLUMNS}, added_at AS addedAt, id IN (SELECT doc FROM uploads) AS isUpload
     FROM documents WHERE current ORDER BY name COLLATE NOCASE, added_at`,
  )
    .all()
    .map(fromRow)
  const catalogue = { revision, all, own: all.filter(({ isUpload }) => !isUpload) }
  catalogues.set(db, catalogue)
  return catalogue
}

/** By name. What other agents have uploaded is no part of the whole library. */
export function listDocuments(db: Db, docIds: DocIds = null): readonly Catalogued[] {
  const { all, own } = catalogueOf(db)
  const wanted = new Set(docIds)
  return docIds ? all.filter(({ id }) => wanted.has(id)) : own
}

export const listWithUploads = (db: Db) => catalogueOf(db).all

export const countPassages = (db: Db) => listWithUploads(db).reduce((sum, { passageCount }) => sum + passageCount, 0)

/** The passages that a search may return. `mask` has a byte for each passage id, which is 1 if it is one of them. */
export type PassageScope = { size: number; first: number; last: number; mask: Buffer }

const scopes = new WeakMap<readonly Catalogued[], PassageScope>()

/** That of the whole library is worked out once. */
export function passageScope(db: Db, docIds: DocIds): PassageScope {
  const documents = listDocuments(db, docIds)
  const scope = scopes.get(documents) ?? scopeOf(documents)
  scopes.set(documents, scope)
  return scope
}

function scopeOf(listed: readonly Catalogued[]): PassageScope {
  const documents = listed.filter(({ passageCount }) => passageCount > 0)
  const end = documents.reduce((most, { firstPassage, passageCount }) => Math.max(most, firstPassage + passageCount), 1)
  const mask = new Uint8Array(end)
  let size = 0
  for (const { firstPassage, passageCount } of documents) {
    mask.fill(1, firstPassage, firstPassage + passageCount)
    size += passageCount
  }
  return { size, first: mask.indexOf(1), last: end - 1, mask: Buffer.from(mask.buffer) }
}

export function idsIn({ mask }: PassageScope, from = 0, to = mask.length): number[] {
  const ids: number[] = []
  for (let id = mask.indexOf(1, from); id >= 0 && id < to; id = mask.indexOf(1, id + 1)) ids.push(id)
  return ids
}
