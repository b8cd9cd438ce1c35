import { setImmediate as yieldToEvents } from 'node:timers/promises'
import type { CoreEvent } from '../../contract/events'
import type { Models } from '../models/models'
import type { Caller } from '../services'
import type { Db } from '../store/connection'
import { getPassages } from '../store/passages'
import { countVectors, pendingPassages, type VectorCount } from '../store/vectors'

const PASSAGES_PER_BATCH = 8
const ANNOUNCE_EVERY_MS = 700

/**
 * Makes the vectors that passages lack. Its queue is the database itself, so it resumes wherever a quit or a change
 * of embedder left off.
 */
export class Indexer {
  readonly #db: () => Db
  readonly #models: Models
  readonly #broadcast: (event: CoreEvent) => void
  readonly #questions = new Set<Promise<unknown>>()
  #running: Promise<void> = Promise.resolve()

  constructor(db: () => Db, models: Models, broadcast: (event: CoreEvent) => void) {
    this.#db = db
    this.#models = models
    this.#broadcast = broadcast
  }

  counts(): VectorCount[] {
    const space = this.#models.vectorSpace()
    return space ? countVectors(this.#db(), space) : []
  }

  pending(): number {
    return this.counts().reduce((sum, { wanted, made }) => sum + wanted - made, 0)
  }

  /** Resolves when nothing is pending. Calls take turns. */
  fill(caller: Caller): Promise<void> {
    const run = this.#running.then(() => this.#fill(caller))
    this.#running = run.catch(() => {})
    return run
  }

  /** Indexing waits while a question is being answered, so that the question has the processor. */
  async givingWayTo<T>(question: Promise<T>): Promise<T> {
    this.#questions.add(question)
    try {
      return await question
    } finally {
      this.#questions.delete(question)
    }
  }

  async #fill({ signal, emit }: Caller): Promise<void> {
    signal.throwIfAborted()
    const total = this.pending()
    const embedder = total > 0 ? await this.#models.embedder() : null
    if (!embedder) return
    const db = this.#db()
    const [{ toNode }, { SqliteVectorStore }] = await Promise.all([
      import('../search/nodes'),
      import('../search/vector-store'),
    ])
    const store = new SqliteVectorStore(db, embedder)
    let [done, after, announced] = [0, 0, 0]
    for (;;) {
      await yieldToEvents()
      while (this.#questions.size > 0) await Promise.allSettled(this.#questions)
      signal.throwIfAborted()
      const ids = pendingPassages(db, embedder, after, PASSAGES_PER_BATCH)
      if (ids.length === 0) break
      await store.add(await embedder.model(getPassages(db, ids).map(toNode)))
      after = ids.at(-1) ?? after
      done += ids.length
      emit({ type: 'progress', label: 'Indexing', done, total: Math.max(total, done) })
      if (Date.now() - announced < ANNOUNCE_EVERY_MS) continue
      announced = Date.now()
      this.#broadcast({ type: 'library-changed' })
    }
    this.#broadcast({ type: 'library-changed' })
  }
}
