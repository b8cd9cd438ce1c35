import { BaseRetriever, type NodeWithScore, VectorStoreQueryMode } from 'llamaindex'
import type { Db, DocIds } from '../store/connection'
import { getPassages } from '../store/passages'
import { keywordScores } from './keywords'
import { type PassageMetadata, toNode } from './nodes'
import type { Query } from './query'
import type { SqliteVectorStore } from './vector-store'

const CANDIDATES = 60
const VECTOR_SHARE = 0.4

export type Vectors = { store: SqliteVectorStore; queryEmbedding: number[] }

const best = (scores: Map<number, number>, limit: number) => [...scores].sort((a, b) => b[1] - a[1]).slice(0, limit)

/** Finds passages by keywords and by vectors, and fuses the two scores. */
export class HybridRetriever extends BaseRetriever {
  readonly #db: Db
  readonly #query: Query
  readonly #docIds: DocIds
  readonly #vectors: Vectors | null
  readonly #limit: number

  constructor(db: Db, query: Query, docIds: DocIds, vectors: Vectors | null, limit: number) {
    super()
    this.#db = db
    this.#query = query
    this.#docIds = docIds
    this.#vectors = vectors
    this.#limit = limit
  }

  async _retrieve(): Promise<NodeWithScore<PassageMetadata>[]> {
    const keywords = keywordScores(this.#db, this.#query, this.#docIds)
    const leading = best(keywords, Math.max(CANDIDATES, this.#limit))
    const similarity = await this.#similarities(leading.map(([id]) => id))
    const topKeyword = leading[0]?.[1] ?? 1
    const [low, high] = [Math.min(...similarity.values()), Math.max(...similarity.values())]
    const fused = new Map<number, number>()
    for (const id of new Set([...leading.map(([id]) => id), ...similarity.keys()])) {
      const byKeyword = (keywords.get(id) ?? 0) / topKeyword
      const cosine = similarity.get(id)
      // A passage that has no vector, yet or in its language, is not held back for it.
      const byVector = cosine === undefined ? byKeyword : (cosine - low) / (high - low || 1)
      fused.set(id, (1 - VECTOR_SHARE) * byKeyword + VECTOR_SHARE * byVector)
    }
    const ids = best(fused, this.#limit).map(([id]) => id)
    return getPassages(this.#db, ids).map((passage) => ({ node: toNode(passage), score: fused.get(passage.id) }))
  }

  async #similarities(alsoScore: number[]): Promise<Map<number, number>> {
    if (!this.#vectors) return new Map()
    const { ids, similarities } = await this.#vectors.store.query({
      queryEmbedding: this.#vectors.queryEmbedding,
      similarityTopK: Math.max(CANDIDATES, this.#limit),
      docIds: this.#docIds ? [...this.#docIds] : undefined,
      mode: VectorStoreQueryMode.DEFAULT,
      customParams: { alsoScore },
    })
    return new Map(ids.map((id, i) => [Number(id), similarities[i] ?? 0]))
  }
}
