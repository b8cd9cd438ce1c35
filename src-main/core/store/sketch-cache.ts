import { revisionOf } from './catalogue'
import { type Db, sql } from './connection'

// Reading the sketches takes as long as searching them, so they are kept: 60 bytes for each passage.

type Kept = { stamp: string; sketches: Map<number, Buffer> }

const keptFor = new WeakMap<Db, Map<string, Kept>>()

/** Vectors go only with their document or their embedder's weights. One that is added makes its sketch longer. */
function keptSketches(db: Db, embedder: string): Map<number, Buffer> {
  const digest = sql<string>(db, 'SELECT digest FROM embedders WHERE name = ?').pluck().get(embedder)
  const stamp = `${revisionOf(db)} ${digest}`
  const byEmbedder = keptFor.get(db) ?? new Map<string, Kept>()
  const known = byEmbedder.get(embedder)
  const kept = known?.stamp === stamp ? known : { stamp, sketches: new Map<number, Buffer>() }
  keptFor.set(db, byEmbedder.set(embedder, kept))
  return kept.sketches
}

/** The blocks from `first` to `last` that have vectors. `sketch` is null for one that is still to be drawn. */
export function sketchesOf(db: Db, embedder: string, first: number, last: number) {
  const kept = keptSketches(db, embedder)
  const blocks = sql<{ block: number; bytes: number | null }>(
    db,
    'SELECT block, length(sketch) AS bytes FROM sketches WHERE embedder = ? AND block BETWEEN ? AND ?',
  ).all(embedder, first, last)
  const read = sql<Buffer | null>(db, 'SELECT sketch FROM sketches WHERE embedder = ? AND block = ?').pluck()
  return blocks.map(({ block, bytes }) => {
    const known = kept.get(block)
    const sketch = known?.length === bytes ? known : read.get(embedder, block)
    if (sketch) kept.set(block, sketch)
    return { block, sketch: sketch ?? null }
  })
}
