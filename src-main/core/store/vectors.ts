import { type Db, type DocIds, passageInScope, scopeParameter, sql, transaction } from './connection'
import type { Ranked } from './passages'

/** Vectors are kept under their embedder's name and only ever compared within it. */
export type VectorSpace = { name: string; englishOnly: boolean }

/** The present embedder and the one before it, so that changing back costs nothing. */
const EMBEDDERS_KEPT = 2
const IS_WANTED = "(NOT @englishOnly OR language = 'english')"
const HAS_VECTOR = 'EXISTS (SELECT 1 FROM vectors WHERE passage = passages.id AND embedder = @name)'

const parameters = ({ name, englishOnly }: VectorSpace) => ({ name, englishOnly: Number(englishOnly) })
const toBlob = (vector: readonly number[]) => Buffer.from(Float32Array.from(vector).buffer)

/** Records the embedder in use. Vectors made by other weights under the same name are dropped. */
export function registerEmbedder(db: Db, name: string, digest: string): void {
  const latest = sql<{ name: string; digest: string }>(
    db,
    'SELECT name, digest FROM embedders ORDER BY used_at DESC',
  ).get()
  if (latest?.name === name && latest.digest === digest) return
  transaction(db, () => {
    sql(db, 'DELETE FROM embedders WHERE name = ? AND digest != ?').run(name, digest)
    sql(
      db,
      `INSERT INTO embedders VALUES (?, ?, (SELECT coalesce(max(used_at), 0) + 1 FROM embedders))
       ON CONFLICT DO UPDATE SET used_at = excluded.used_at`,
    ).run(name, digest)
    sql(db, 'DELETE FROM embedders WHERE name NOT IN (SELECT name FROM embedders ORDER BY used_at DESC LIMIT ?)').run(
      EMBEDDERS_KEPT,
    )
  })
}

export const pendingPassages = (db: Db, space: VectorSpace, after: number, limit: number) =>
  sql<number>(
    db,
    `SELECT id FROM passages WHERE id > @after AND ${IS_WANTED} AND NOT ${HAS_VECTOR} ORDER BY id LIMIT @limit`,
  )
    .pluck()
    .all({ ...parameters(space), after, limit })

export type VectorCount = { docId: string; wanted: number; made: number }

export const countVectors = (db: Db, space: VectorSpace) =>
  sql<VectorCount>(
    db,
    `SELECT doc AS docId, count(*) AS wanted, sum(${HAS_VECTOR}) AS made FROM passages WHERE ${IS_WANTED} GROUP BY doc`,
  ).all(parameters(space))

/** A passage that was deleted while its vector was being made is passed over. */
export function insertVectors(
  db: Db,
  embedder: string,
  rows: readonly { id: number; vector: readonly number[] }[],
): void {
  const insert = sql(db, 'INSERT OR IGNORE INTO vectors SELECT id, ?, ? FROM passages WHERE id = ?')
  transaction(db, () => {
    for (const { id, vector } of rows) insert.run(embedder, toBlob(vector), id)
  })
}

export const deleteVectors = (db: Db, embedder: string, doc: string) =>
  void sql(db, 'DELETE FROM vectors WHERE embedder = ? AND passage IN (SELECT id FROM passages WHERE doc = ?)').run(
    embedder,
    doc,
  )

const SIMILARITY =
  'SELECT passage AS id, 1 - vec_distance_cosine(vector, @query) AS score FROM vectors WHERE embedder = @embedder'

export function nearestVectors(
  db: Db,
  embedder: string,
  query: readonly number[],
  docIds: DocIds,
  limit: number,
): Ranked[] {
  return sql<Ranked>(db, `${SIMILARITY} AND ${passageInScope('passage', docIds)} ORDER BY score DESC LIMIT @limit`).all(
    {
      embedder,
      query: toBlob(query),
      limit,
      ...scopeParameter(docIds),
    },
  )
}

/** The similarity of each of these passages that has a vector. */
export const similarities = (db: Db, embedder: string, query: readonly number[], ids: readonly number[]) =>
  sql<Ranked>(db, `${SIMILARITY} AND passage IN (SELECT value FROM json_each(@ids))`).all({
    embedder,
    query: toBlob(query),
    ids: JSON.stringify(ids),
  })

export function getVector(db: Db, embedder: string, passage: number): number[] | null {
  const blob = sql<Buffer>(db, 'SELECT vector FROM vectors WHERE passage = ? AND embedder = ?')
    .pluck()
    .get(passage, embedder)
  return blob ? [...new Float32Array(new Uint8Array(blob).buffer)] : null
}

export const documentsBeyondEnglish = (db: Db) =>
  sql<number>(db, "SELECT count(DISTINCT doc) FROM passages WHERE language != 'english'").pluck().get() ?? 0
