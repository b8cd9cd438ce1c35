import { idsIn, type PassageScope } from './catalogue'
import { type Db, type Ranked, sql, transaction } from './connection'
import { drawSketch, estimatorFor } from './sketch'
import { sketchesOf } from './sketch-cache'
import { fromBlob, similarities } from './vectors'

// Nearest vectors: the sketches give a shortlist, and its vectors are compared exactly.

/** Passage ids to a sketch. The schema's triggers hold the same figure. */
const BLOCK = 1024
const SHORTLIST = { least: 600, perRootOfSize: 2, perResult: 10 }

const bestOf = (ranked: Ranked[], limit: number) => ranked.sort((a, b) => b.score - a.score).slice(0, limit)

/** Numbers sort several times faster than objects. */
const scoreAtRank = (ranked: readonly Ranked[], rank: number) =>
  new Float64Array(ranked.map(({ score }) => score)).sort().at(-rank) ?? 0

/** The blocks whose vectors have changed since their sketch was drawn. */
export const unsketchedBlocks = (db: Db, embedder: string) =>
  sql<number>(db, 'SELECT block FROM sketches WHERE embedder = ? AND sketch IS NULL ORDER BY block')
    .pluck()
    .all(embedder)

export function sketchBlock(db: Db, embedder: string, block: number): void {
  transaction(db, () => {
    const vectors = sql<{ passage: number; vector: Buffer }>(
      db,
      'SELECT passage, vector FROM vectors WHERE passage BETWEEN ? AND ? AND embedder = ?',
    )
      .all(block * BLOCK, (block + 1) * BLOCK - 1, embedder)
      .map(({ passage, vector }) => ({ place: passage % BLOCK, vector: fromBlob(vector) }))
    if (vectors.length === 0) sql(db, 'DELETE FROM sketches WHERE embedder = ? AND block = ?').run(embedder, block)
    else
      sql(db, 'UPDATE sketches SET sketch = ? WHERE embedder = ? AND block = ?').run(
        drawSketch(vectors),
        embedder,
        block,
      )
  })
}

function shortlist(db: Db, embedder: string, query: readonly number[], scope: PassageScope, length: number): number[] {
  const estimate = estimatorFor(query)
  const unsketched: number[][] = []
  let leaders: Ranked[] = []
  let floor = Number.NEGATIVE_INFINITY
  const blocks = sketchesOf(db, embedder, Math.floor(scope.first / BLOCK), Math.floor(scope.last / BLOCK))
  for (const { block, sketch } of blocks) {
    const start = block * BLOCK
    if (!sketch) {
      unsketched.push(idsIn(scope, start, start + BLOCK))
      continue
    }
    for (const { place, score } of estimate(sketch, floor))
      if (scope.mask[start + place]) leaders.push({ id: start + place, score })
    if (leaders.length < 2 * length) continue
    floor = scoreAtRank(leaders, length)
    const tied = leaders.filter(({ score }) => score === floor)
    leaders = [...leaders.filter(({ score }) => score > floor), ...tied].slice(0, length)
  }
  return [...bestOf(leaders, length).map(({ id }) => id), ...unsketched.flat()]
}

export function nearestVectors(
  db: Db,
  embedder: string,
  query: readonly number[],
  scope: PassageScope,
  limit: number,
): Ranked[] {
  const length = Math.ceil(
    Math.max(SHORTLIST.least, SHORTLIST.perRootOfSize * Math.sqrt(scope.size), SHORTLIST.perResult * limit),
  )
  const ids = scope.size <= 2 * length ? idsIn(scope) : shortlist(db, embedder, query, scope, length)
  return bestOf(similarities(db, embedder, query, ids), limit)
}
