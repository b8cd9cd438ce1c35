import { listWithUploads } from './catalogue'
import { type Db, type Ranked, sql, transaction } from './connection'

/** Vectors are kept under their embedder's name and only ever compared within it. */
export type VectorSpace = { name: string; englishOnly: boolean }

/** The two that may be in use and two before them, so that changing back costs nothing. */
const EMBEDDERS_KEPT = 4
const EMBEDDERS_IN_USE = 2

const toBlob = (vector: readonly number[]) => Buffer.from(Float32Array.from(vector).buffer)
/** The driver gives each blob memory of its own, so it is aligned and need not be copied. */
export const fromBlob = ({ buffer, byteOffset, length }: Buffer) => new Float32Array(buffer, byteOffset, length / 4)

/** Records the embedder in use. Vectors made by other weights under the same name are dropped. */
export function registerEmbedder(db: Db, name: string, digest: string): void {
  const latest = sql<{ name: string; digest: string }>(
    db,
    'SELECT name, digest FROM embedders ORDER BY used_at DESC LIMIT ?',
  ).all(EMBEDDERS_IN_USE)
  if (latest.some((known) => known.name === name && known.digest === digest)) return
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

export const pendingPassages = (db: Db, { name, englishOnly }: VectorSpace, doc: string) =>
  sql<number>(
    db,
    `SELECT id FROM passages WHERE doc = ? AND (NOT ? OR language = 'english')
       AND NOT EXISTS (SELECT 1 FROM vectors WHERE passage = id AND embedder = ?) ORDER BY first`,
  )
    .pluck()
    .all(doc, Number(englishOnly), name)

export type VectorCount = { docId: string; wanted: number; made: number }

/** The documents that lack vectors, in the order of their passages. */
export function unfinishedDocuments(db: Db, { name, englishOnly }: VectorSpace): VectorCount[] {
  const made = new Map(
    sql<[string, number]>(db, 'SELECT doc, made FROM vector_counts WHERE embedder = ?').raw().all(name),
  )
  return listWithUploads(db)
    .map(({ id, firstPassage, passageCount, englishCount }) => ({
      docId: id,
      firstPassage,
      wanted: englishOnly ? englishCount : passageCount,
      made: made.get(id) ?? 0,
    }))
    .filter((count) => count.made < count.wanted)
    .sort((a, b) => a.firstPassage - b.firstPassage)
}

/** A passage that was deleted while its vector was being made is passed over. */
export function insertVectors(
  db: Db,
  embedder: string,
  rows: readonly { id: number; vector: readonly number[] }[],
): void {
  const insert = sql(
    db,
    'INSERT INTO vectors SELECT id, name, ? FROM passages, embedders WHERE id = ? AND name = ? ON CONFLICT DO NOTHING',
  )
  const count = sql(
    db,
    'INSERT INTO vector_counts SELECT doc, ?, 1 FROM passages WHERE id = ? ON CONFLICT DO UPDATE SET made = made + 1',
  )
  transaction(db, () => {
    for (const { id, vector } of rows) if (insert.run(toBlob(vector), id, embedder).changes > 0) count.run(embedder, id)
  })
}

const SAME_PASSAGE = 'json_array(title, context, text, language)'

/** Holds a document's vectors while it is indexed anew. The function that is returned gives them to the same passages. */
export function holdVectors(db: Db, doc: string): () => void {
  const held = sql<{ key: string; embedder: string; vector: Buffer }>(
    db,
    `SELECT ${SAME_PASSAGE} AS key, embedder, vector FROM vectors
     JOIN passages p ON p.id = passage JOIN documents d ON d.id = doc WHERE doc = ?`,
  ).all(doc)
  const byPassage = Map.groupBy(held, ({ key }) => key)
  return () => {
    if (held.length === 0) return
    const passages = sql<{ id: number; key: string }>(
      db,
      `SELECT p.id, ${SAME_PASSAGE} AS key FROM passages p JOIN documents d ON d.id = doc WHERE doc = ?`,
    ).all(doc)
    for (const { id, key } of passages)
      for (const { embedder, vector } of byPassage.get(key) ?? [])
        insertVectors(db, embedder, [{ id, vector: [...fromBlob(vector)] }])
  }
}

export function deleteVectors(db: Db, embedder: string, doc: string): void {
  transaction(db, () => {
    sql(db, 'DELETE FROM vectors WHERE embedder = ? AND passage IN (SELECT id FROM passages WHERE doc = ?)').run(
      embedder,
      doc,
    )
    sql(db, 'DELETE FROM vector_counts WHERE embedder = ? AND doc = ?').run(embedder, doc)
  })
}

function cosine(a: Float32Array, b: Float32Array): number {
  let product = 0
  let squareOfA = 0
  let squareOfB = 0
  for (let i = 0; i < a.length; i++) {
    const x = a[i] ?? 0
    const y = b[i] ?? 0
    product += x * y
    squareOfA += x * x
    squareOfB += y * y
  }
  return product / Math.sqrt(squareOfA * squareOfB) || 0
}

/** The cosine of each of these passages that has a vector. */
export function similarities(db: Db, embedder: string, query: readonly number[], ids: readonly number[]): Ranked[] {
  const wanted = Float32Array.from(query)
  const rows = sql<[number, Buffer]>(
    db,
    'SELECT passage, vector FROM vectors WHERE embedder = ? AND passage IN (SELECT value FROM json_each(?))',
  ).raw()
  return Array.from(rows.iterate(embedder, JSON.stringify(ids)), ([id, vector]) => ({
    id,
    score: cosine(wanted, fromBlob(vector)),
  }))
}

export function getVector(db: Db, embedder: string, passage: number): number[] | null {
  const blob = sql<Buffer>(db, 'SELECT vector FROM vectors WHERE passage = ? AND embedder = ?')
    .pluck()
    .get(passage, embedder)
  return blob ? [...fromBlob(blob)] : null
}
