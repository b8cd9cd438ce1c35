import {
  BaseEmbedding,
  type BaseNode,
  BaseVectorStore,
  type VectorStoreQuery,
  type VectorStoreQueryResult,
} from 'llamaindex'
import type { Embedder } from '../models/ports'
import { passageScope } from '../store/catalogue'
import type { Db } from '../store/connection'
import { nearestVectors } from '../store/nearest'
import { deleteVectors, insertVectors, similarities } from '../store/vectors'
import { passageId } from './nodes'

/** `alsoScore` names passages whose similarity is wanted even if they are not among the nearest. */
type Extras = { alsoScore: number[] }

/** An embedder as a LlamaIndex model. */
class PortEmbedding extends BaseEmbedding {
  constructor({ embedTexts }: Embedder) {
    super()
    this.getTextEmbeddings = embedTexts
  }

  async getTextEmbedding(text: string): Promise<number[]> {
    return (await this.getTextEmbeddings([text]))[0] ?? []
  }
}

/** One embedder's vectors in the library's database, as a LlamaIndex vector store. */
export class SqliteVectorStore extends BaseVectorStore<Db, Extras> {
  storesText = false
  readonly #db: Db
  readonly #embedder: string

  constructor(db: Db, embedder: Embedder) {
    super({ embedModel: new PortEmbedding(embedder) })
    this.#db = db
    this.#embedder = embedder.name
  }

  client(): Db {
    return this.#db
  }

  async add(nodes: BaseNode[]): Promise<string[]> {
    insertVectors(
      this.#db,
      this.#embedder,
      nodes.map((node) => ({ id: passageId(node), vector: node.getEmbedding() })),
    )
    return nodes.map((node) => node.id_)
  }

  async delete(docId: string): Promise<void> {
    deleteVectors(this.#db, this.#embedder, docId)
  }

  async query({
    queryEmbedding = [],
    docIds,
    similarityTopK,
    customParams,
  }: VectorStoreQuery<Extras>): Promise<VectorStoreQueryResult> {
    const scope = passageScope(this.#db, docIds ?? null)
    const nearest = nearestVectors(this.#db, this.#embedder, queryEmbedding, scope, similarityTopK)
    const others = (customParams?.alsoScore ?? []).filter((id) => !nearest.some((hit) => hit.id === id))
    const all = [...nearest, ...similarities(this.#db, this.#embedder, queryEmbedding, others)]
    return { ids: all.map(({ id }) => String(id)), similarities: all.map(({ score }) => score) }
  }
}
