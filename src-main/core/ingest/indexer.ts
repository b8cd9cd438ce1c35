import { join } from 'node:path'
import { setTimeout as sleep, setImmediate as yieldToEvents } from 'node:timers/promises'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import type { Encoders } from '../models/encoders'
import { listDocuments } from '../store/catalogue'
import { tryLock } from '../store/lock'
import { sketchBlock, unsketchedBlocks } from '../store/nearest'
import { unfinishedDocuments, type VectorSpace } from '../store/vectors'
import { POLL_MS, restingFor } from '../workers/right-of-way'
import { sideBySide } from '../workers/side-by-side'
import { batchesOf, embedding, lacking } from './embed-passages'
import type { ImportNeeds } from './needs'
import { isStale, refreshStale } from './refresh'
import { readWaitingPictures } from './reread'

const ANNOUNCE_EVERY_MS = 700

export type IndexNeeds = ImportNeeds & { encoders: Encoders }

/**
 * Does what is left after an import or an upgrade: pictures, stale indexes, vectors and their sketches. Its queue is the
 * database itself, so it resumes wherever a quit or a change of embedder left off.
 */
export class Indexer {
  readonly #needs: IndexNeeds
  #running: Promise<void> = Promise.resolve()

  constructor(needs: IndexNeeds) {
    this.#needs = needs
  }

  /** For each document that lacks vectors, the share that it has. */
  sharesMade(): Map<string, number> {
    const { db, encoders } = this.#needs
    const spaces = encoders.vectorSpaces()
    const shares = new Map<string, number>()
    for (const { docId, wanted, made } of spaces.flatMap((space) => unfinishedDocuments(db, space)))
      shares.set(docId, (shares.get(docId) ?? 1) - (1 - made / wanted) / spaces.length)
    return shares
  }

  pending(): number {
    const { db, encoders } = this.#needs
    return lacking(encoders.vectorSpaces().flatMap((space) => unfinishedDocuments(db, space)))
  }

  hasWork(): boolean {
    return (
      listDocuments(this.#needs.db).some((record) => record.picturesWaiting || isStale(record)) || this.pending() > 0
    )
  }

  /** Resolves when nothing is pending. Calls take turns. */
  fill(caller: Caller): Promise<void> {
    const run = this.#running.then(async () => {
      caller.signal.throwIfAborted()
      await readWaitingPictures(this.#needs, caller)
      await this.#embedAll(caller)
      await refreshStale(this.#needs, caller)
      await this.#embedAll(caller)
      await this.sketch()
    })
    this.#running = run.catch(() => {})
    return run
  }

  /** Resolves when the calls of `fill` so far have ended. */
  settled(): Promise<void> {
    return this.#running
  }

  /** Brings the sketches up to date, but for the last few, which may still be filling. Until then, search is slower. */
  async sketch(leaving = 0): Promise<void> {
    const { db, encoders } = this.#needs
    for (const { name } of encoders.vectorSpaces()) {
      for (const block of unsketchedBlocks(db, name).reverse().slice(leaving)) {
        sketchBlock(db, name, block)
        await yieldToEvents()
      }
    }
  }

  /** The window and a command would otherwise embed the same passages. Null once the other has done them all. */
  async #waitForTurn({ signal, emit }: Caller): Promise<(() => void) | null> {
    const total = this.pending()
    for (let left = total; left > 0; left = this.pending()) {
      const release = tryLock(join(this.#needs.config.home, 'indexing.lock'))
      if (release) return release
      emit({ type: 'progress', label: notice('step.indexing'), done: Math.max(0, total - left), total })
      await sleep(ANNOUNCE_EVERY_MS, undefined, { signal })
      this.#needs.broadcast({ type: 'library-changed' })
    }
    return null
  }

  async #embedAll(caller: Caller): Promise<void> {
    const release = await this.#waitForTurn(caller)
    if (!release) return
    try {
      // Documents may be added meanwhile, or another embedder chosen.
      for (let made = 1; made > 0; ) {
        made = 0
        for (const space of this.#needs.encoders.vectorSpaces()) made += await this.#embed(space, caller)
      }
    } finally {
      release()
    }
  }

  /** Resolves to how many vectors it made. */
  async #embed(space: VectorSpace, { signal, emit }: Caller): Promise<number> {
    const { db, config, encoders, broadcast } = this.#needs
    const documents = unfinishedDocuments(db, space)
    if (documents.length === 0) return 0
    const embedder = await encoders.embedder(space, signal)
    const total = lacking(documents)
    const shouldRest = restingFor(config.home)
    const embed = embedding(db, embedder, documents)
    let done = 0
    let announced = 0
    let isInUse = true
    await sideBySide(embedder.lanes, batchesOf(db, space, documents), async (ids) => {
      while (isInUse && shouldRest()) await sleep(POLL_MS, undefined, { signal })
      signal.throwIfAborted()
      isInUse &&= encoders.vectorSpaces().some(({ name }) => name === space.name)
      if (!isInUse) return
      await embed(ids)
      done += ids.length
      emit({ type: 'progress', label: notice('step.indexing'), done, total: Math.max(total, done) })
      if (Date.now() - announced < ANNOUNCE_EVERY_MS) return
      announced = Date.now()
      broadcast({ type: 'library-changed' })
      await this.sketch(1)
    })
    broadcast({ type: 'library-changed' })
    // Counted anew, because another process may have dropped this embedder's vectors.
    return isInUse && lacking(unfinishedDocuments(db, space)) === total ? 0 : Math.max(1, done)
  }
}
