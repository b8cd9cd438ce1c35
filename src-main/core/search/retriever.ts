import { BaseRetriever, extractText, type NodeWithScore, type QueryBundle, VectorStoreQueryMode } from 'llamaindex'
import { passageScope } from '../store/catalogue'
import type { Db, DocIds } from '../store/connection'
import { getPassages, originsOf } from '../store/passages'
import type { VectorSpace } from '../store/vectors'
import { exactShares, keywordScores } from './keywords'
import { type PassageMetadata, toNode } from './nodes'
import { buildQuery, likeliestDocuments, type Query } from './query'
import type { SqliteVectorStore } from './vector-store'

const CANDIDATES = 60
/** The vectors' share of the fused score. Across languages, the few words that match are mostly chance. */
const VECTOR_SHARE = { sameLanguage: 0.4, acrossLanguages: 0.8 }
/** Added to the fused score, which runs from 0 to 1. */
const BONUS = { namedDocument: 1.2, exactMatch: 1 }

export type ScoreParts = { keywords: number; vector: number | null; bonus: number }
export type Vectors = { space: VectorSpace; store: SqliteVectorStore; queryEmbedding: number[] }
/** `cosine` is how near the passage's vector is to the question's. */
export type Retrieved = NodeWithScore<PassageMetadata> & { score: number; parts: ScoreParts; cosine?: number }

/** A query that has been analysed already. The passages in `including` are returned whatever their rank. */
export type SearchBundle = QueryBundle & {
  analysed?: Query
  vectors?: readonly Vectors[]
  including?: readonly number[]
}

const best = (scores: Map<number, number>, limit: number) =>
  [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, limit)
    .map(([id]) => id)

/** From 0 for the farthest to 1 for the nearest. */
function spreadOut(cosines: ReadonlyMap<number, number>): Map<number, number> {
  const low = Math.min(...cosines.values())
  const high = Math.max(...cosines.values())
  return new Map(Array.from(cosines, ([id, cosine]) => [id, (cosine - low) / (high - low || 1)]))
}

/** Finds passages by keywords and by vectors, and fuses the two scores. */
export class HybridRetriever extends BaseRetriever {
  readonly #db: Db
  readonly #docIds: DocIds
  readonly #limit: number

  constructor(db: Db, docIds: DocIds, limit: number) {
    super()
    this.#db = db
    this.#docIds = docIds
    this.#limit = limit
  }

  async _retrieve(bundle: SearchBundle): Promise<Retrieved[]> {
    const { vectors = [], including = [] } = bundle
    const query = bundle.analysed ?? buildQuery(this.#db, this.#docIds, extractText(bundle.query), [])
    const keywords = new Map<number, number>()
    const exact = new Map<number, number>()
    const cosines = vectors.map(() => new Map<number, number>())
    const candidates = new Set<number>()
    // A named document is searched by itself too, so that the rest of a large library cannot crowd it out.
    for (const scope of new Set([this.#docIds, likeliestDocuments(query, this.#docIds)])) {
      const passages = passageScope(this.#db, scope)
      const scores = keywordScores(this.#db, query, passages)
      const shares = exactShares(this.#db, query, passages)
      const leading = [...best(scores, Math.max(CANDIDATES, this.#limit)), ...best(shares, CANDIDATES), ...including]
      for (const [id, score] of scores) keywords.set(id, score)
      for (const [id, share] of shares) exact.set(id, share)
      for (const id of leading) candidates.add(id)
      for (const [i, space] of vectors.entries()) {
        for (const [id, cosine] of await this.#cosines(space, scope, leading)) {
          cosines[i]?.set(id, cosine)
          candidates.add(id)
        }
      }
    }

    const topKeyword = Math.max(Number.MIN_VALUE, ...keywords.values())
    const nearness = cosines.map(spreadOut)
    const ranked = originsOf(this.#db, [...candidates])
      .map((passage) => {
        const byKeyword = (keywords.get(passage.id) ?? 0) / topKeyword
        // The first embedder that reads a passage reads it best.
        const reader = vectors.findIndex(({ space }) => !space.englishOnly || passage.language === 'english')
        const near = nearness[reader]?.get(passage.id)
        const share = VECTOR_SHARE[passage.language === query.language ? 'sameLanguage' : 'acrossLanguages']
        const bonus =
          BONUS.namedDocument * (query.favour.get(passage.docId) ?? 0) + BONUS.exactMatch * (exact.get(passage.id) ?? 0)
        // A passage that has no vector, yet or in its language, is not held back for it.
        const parts =
          near === undefined
            ? { keywords: byKeyword, vector: null, bonus }
            : { keywords: (1 - share) * byKeyword, vector: share * near, bonus }
        const score = parts.keywords + (parts.vector ?? 0) + bonus
        return { id: passage.id, score, parts, cosine: cosines[reader]?.get(passage.id) }
      })
      .sort((a, b) => b.score - a.score)
      .filter(({ id }, rank) => rank < this.#limit || including.includes(id))
    return ranked.flatMap(({ id, ...scores }) =>
      getPassages(this.#db, [id]).map((passage) => ({ node: toNode(passage), ...scores })),
    )
  }

  async #cosines(
    { store, queryEmbedding }: Vectors,
    docIds: DocIds,
    alsoScore: number[],
  ): Promise<Map<number, number>> {
    const { ids, similarities } = await store.query({
      queryEmbedding,
      similarityTopK: Math.max(CANDIDATES, this.#limit),
      docIds: docIds ? [...docIds] : undefined,
      mode: VectorStoreQueryMode.DEFAULT,
      customParams: { alsoScore },
    })
    return new Map(ids.map((id, i) => [Number(id), similarities[i] ?? 0]))
  }
}
