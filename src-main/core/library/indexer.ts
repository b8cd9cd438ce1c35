import { setTimeout as sleep, setImmediate as yieldToEvents } from 'node:timers/promises'
import { BUILTIN_EMBEDDER } from '../models/builtin-files'
import type { Caller, Services } from '../services'
import type { Db } from '../store/connection'
import { sketchBlock, unsketchedBlocks } from '../store/nearest'
import { getPassages } from '../store/passages'
import { pendingPassages, unfinishedDocuments, type VectorCount, type VectorSpace } from '../store/vectors'
import { WORKERS } from '../workers/pool'
import { POLL_MS, restingFor } from '../workers/right-of-way'
import { sideBySide } from '../workers/side-by-side'
import { readWaitingPictures } from './reread'

const PASSAGES_PER_BATCH = 8
const ANNOUNCE_EVERY_MS = 700

const lacking = (counts: readonly VectorCount[]) => counts.reduce((sum, { wanted, made }) => sum + wanted - made, 0)

function* batchesOf(db: Db, space: VectorSpace, documents: readonly VectorCount[]): Generator<number[]> {
  const ids: number[] = []
  for (const { docId } of documents) {
    for (const id of pendingPassages(db, space, docId)) if (ids.push(id) === PASSAGES_PER_BATCH) yield ids.splice(0)
  }
  if (ids.length > 0) yield ids
}

/**
 * Does what is left after an import: pictures, vectors and their sketches. Its queue is the database itself, so it
 * resumes wherever a quit or a change of embedder left off.
 */
export class Indexer {
  readonly #services: () => Services
  #running: Promise<void> = Promise.resolve()

  constructor(services: () => Services) {
    this.#services = services
  }

  unfinished(): VectorCount[] {
    const { db, models } = this.#services()
    const space = models.vectorSpace()
    return space ? unfinishedDocuments(db, space) : []
  }

  pending(): number {
    return lacking(this.unfinished())
  }

  /** Resolves when nothing is pending. Calls take turns. */
  fill(caller: Caller): Promise<void> {
    const run = this.#running.then(async () => {
      caller.signal.throwIfAborted()
      await readWaitingPictures(this.#services(), caller)
      // Documents may be added meanwhile.
      for (let made = 1; made > 0; ) made = await this.#embed(caller)
      await this.sketch()
    })
    this.#running = run.catch(() => {})
    return run
  }

  /** Brings the sketches up to date, but for the last few, which may still be filling. Until then, search is slower. */
  async sketch(leaving = 0): Promise<void> {
    const { db, models } = this.#services()
    const embedder = models.vectorSpace()?.name ?? ''
    for (const block of unsketchedBlocks(db, embedder).reverse().slice(leaving)) {
      sketchBlock(db, embedder, block)
      await yieldToEvents()
    }
  }

  /** Resolves to how many vectors it made. */
  async #embed({ signal, emit }: Caller): Promise<number> {
    const { db, config, models, workers, broadcast } = this.#services()
    const documents = this.unfinished()
    const inWorker = (folder: string, texts: string[]) => workers.run('embed', { folder, texts }, { signal })
    const embedder = documents.length > 0 ? await models.embedder(inWorker) : null
    if (!embedder) return 0
    const [{ toNode }, { SqliteVectorStore }] = await Promise.all([
      import('../search/nodes'),
      import('../search/vector-store'),
    ])
    const store = new SqliteVectorStore(db, embedder)
    const [total, shouldRest] = [lacking(documents), restingFor(config.home)]
    let [done, announced] = [0, 0]
    // Ollama spreads one request over the cores itself.
    const lanes = embedder.name === BUILTIN_EMBEDDER ? WORKERS : 1
    await sideBySide(lanes, batchesOf(db, embedder, documents), async (ids) => {
      while (shouldRest()) await sleep(POLL_MS, undefined, { signal })
      signal.throwIfAborted()
      if (models.vectorSpace()?.name !== embedder.name) return
      await store.add(await embedder.model(getPassages(db, ids).map(toNode)))
      done += ids.length
      emit({ type: 'progress', label: 'Indexing', done, total: Math.max(total, done) })
      if (Date.now() - announced < ANNOUNCE_EVERY_MS) return
      announced = Date.now()
      broadcast({ type: 'library-changed' })
      await this.sketch(1)
    })
    broadcast({ type: 'library-changed' })
    // Counted anew, because another process may have dropped this embedder's vectors.
    return this.pending() === total ? 0 : done
  }
}
