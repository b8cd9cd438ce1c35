import type { Ranking } from '../../contract/answer'
import { inWordsOf } from '../language/synonyms'
import { log, traceOf } from '../log'
import type { Reranker } from '../models/reranker'
import { type Similarity, similarityOf } from '../models/similarity'
import type { Services } from '../services'
import type { Db, DocIds } from '../store/connection'
import { getDocument } from '../store/documents'
import type { PassageMetadata, PassageNode } from './nodes'
import { searchedWithout } from './notices'
import { pointersIn } from './pointers'
import { likeliestDocuments, type Query } from './query'
import { HybridRetriever, type ScoreParts, type Vectors } from './retriever'
import { loadSources } from './sources'
import { SqliteVectorStore } from './vector-store'

const RERANKED = 16
/** How many of the reranker's logits the whole range of the fused score is worth. */
const FUSED_WEIGHT = 6
const COMPARED_BY_LINE = 6
/** What the whole range of a line's cosine is worth in fused score, as in `lineScore`. */
const LINE_COSINE_WEIGHT = 3

export type Hit = PassageMetadata & {
  text: string
  score: number
  /** The reranker's own verdict, where it could read both question and passage. */
  logit: number | null
  /** Set if the question points at this place. See `Pointer.rows`. */
  rows?: string
  parts?: ScoreParts
}

export type Search = { hits: Hit[]; reranker: Reranker | null; similarity: Similarity | null; notices: string[] }

async function vectorsFor({ db, models }: Services, query: Query): Promise<Vectors | null> {
  if (models.vectorSpace()?.englishOnly && query.language !== 'english') return null
  const embedder = await models.embedder()
  const queryEmbedding = await embedder?.model.getQueryEmbedding({ type: 'text', text: query.text })
  return embedder && queryEmbedding ? { store: new SqliteVectorStore(db, embedder), queryEmbedding } : null
}

const withContext = ({ title, context, text }: Pick<Hit, 'title' | 'context' | 'text'>) =>
  [title, context, text].filter(Boolean).join('. ')

/** Reorders the leading English passages among themselves. Those in other languages keep their places. */
async function rerank(hits: Hit[], query: Query, reranker: Reranker, signal: AbortSignal): Promise<Hit[]> {
  const readable = hits.filter((hit) => hit.language === 'english').slice(0, RERANKED)
  const logits = await reranker(query.text, readable.map(withContext), signal)
  const merit = (hit: Hit) => (hit.logit ?? 0) + FUSED_WEIGHT * hit.score
  const reordered = readable.map((hit, i) => ({ ...hit, logit: logits[i] ?? null })).sort((a, b) => merit(b) - merit(a))
  return hits.map((hit) => ({ ...(reordered[readable.indexOf(hit)] ?? hit), score: hit.score }))
}

/** Across languages only vectors can tell, and a passage's vector blurs its lines. So the leaders' lines are compared. */
async function rerankByLine(db: Db, hits: Hit[], query: Query, similarity: Similarity): Promise<Hit[]> {
  const foreign = hits.slice(0, COMPARED_BY_LINE).filter((hit) => hit.language !== query.language)
  if (foreign.length < 2) return hits
  const lines = foreign.flatMap((hit) =>
    loadSources(db, hit.docId, hit.first, hit.last).map(({ text }) => ({ hit, text })),
  )
  const cosines = await similarity(
    query.text,
    lines.map(({ text }) => text),
  )
  const merit = (hit: Hit) =>
    hit.score + LINE_COSINE_WEIGHT * Math.max(0, ...cosines.filter((_, i) => lines[i]?.hit === hit))
  const reordered = foreign.toSorted((a, b) => merit(b) - merit(a))
  return hits.map((hit) => reordered[foreign.indexOf(hit)] ?? hit)
}

/** Puts the places that the question points at ahead of the ranked passages. */
function withPointers(db: Db, query: Query, docIds: DocIds, ranked: Hit[]): Hit[] {
  const score = ranked[0]?.score ?? 1
  const pointed = pointersIn(db, query, likeliestDocuments(query, docIds)).map(({ passage, rows }) => ({
    ...passage,
    score,
    logit: null,
    rows,
  }))
  const partsOf = ({ docId, first }: Hit) => ranked.find((hit) => hit.docId === docId && hit.first === first)?.parts
  const all = [...pointed.map((hit) => ({ ...hit, parts: partsOf(hit) })), ...ranked]
  return all.filter((hit, i) => all.findIndex(({ docId, first }) => docId === hit.docId && first === hit.first) === i)
}

/** The best passages for a query. A model that fails is done without, and a notice says so. */
export async function findPassages(
  services: Services,
  query: Query,
  docIds: DocIds,
  top: number,
  signal: AbortSignal,
): Promise<Search> {
  const notices: string[] = []
  const doWithout = (what: string) => (error: unknown) => {
    signal.throwIfAborted()
    log(services.config.home, `${what} failed: ${traceOf(error)}`)
    notices.push(searchedWithout(what, error))
    return null
  }
  const vectors = await vectorsFor(services, query).catch(doWithout('vectors'))
  const model = query.language === 'english' ? await services.models.reranker().catch(doWithout('reranking')) : null
  const reranker: Reranker | null =
    model &&
    ((question, texts, stop) =>
      model(
        question,
        texts.map((text) => inWordsOf(question, text)),
        stop,
      ))
  const retriever = new HybridRetriever(services.db, query, docIds, vectors, Math.max(top, RERANKED))
  const fused = (await retriever.retrieve(query.text)).map(({ node, score = 0 }) => {
    const { metadata, text } = node as PassageNode
    return { ...metadata, text, score, logit: null, parts: retriever.parts.get(node.id_) }
  })
  // The question keeps the vector that was made with the embedder's prefix for queries.
  const similarity = vectors && similarityOf(services.models, new Map([[query.text, vectors.queryEmbedding]]))
  const compared = similarity ? await rerankByLine(services.db, fused, query, similarity) : fused
  const ranked = reranker ? await rerank(compared, query, reranker, signal) : compared
  const hits = withPointers(services.db, query, docIds, ranked)
  return { hits: hits.slice(0, top), reranker, similarity, notices }
}

export function rankingOf(
  db: Db,
  { docId, first, last, logit, rows, parts = { keywords: 0, vector: null, bonus: 0 } }: Hit,
): Ranking {
  const fused = parts.keywords + (parts.vector ?? 0) + parts.bonus
  return {
    docId,
    doc: getDocument(db, docId)?.name ?? '',
    lines: [first, last],
    ...parts,
    fused,
    reranker: logit,
    pointedAt: rows !== undefined,
  }
}
