import type { Ranking } from '../../contract/answer'
import { reasonOf } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { log, traceOf } from '../base/log'
import { loadLines } from '../evidence/lines'
import type { Reranker } from '../models/ports'
import { type Similarity, similarityOf } from '../models/similarity'
import { listDocuments } from '../store/catalogue'
import type { Db, DocIds } from '../store/connection'
import { getDocument } from '../store/documents'
import { inWordsOf } from '../text/language/synonyms'
import type { SearchNeeds } from './needs'
import type { PassageMetadata, PassageNode } from './nodes'
import { pointersIn } from './pointers'
import { likeliestDocuments, type Query } from './query'
import { HybridRetriever, type ScoreParts, type Vectors } from './retriever'
import { SqliteVectorStore } from './vector-store'

const RERANKED = 16
/** How many of the reranker's logits the whole range of the fused score is worth. */
const FUSED_WEIGHT = 6
const DECIDING_LANGUAGE = 4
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

export type Search = { hits: Hit[]; reranker: Reranker | null; similarity: Similarity | null; notices: Notice[] }

/** The embedders that read the question, as far as it takes to read every passage in scope too. */
async function vectorsFor({ db, encoders }: SearchNeeds, query: Query, docIds: DocIds): Promise<Vectors[]> {
  const able = encoders.vectorSpaces().filter(({ englishOnly }) => !englishOnly || query.language === 'english')
  const isAllEnglish = listDocuments(db, docIds).every(
    ({ passageCount, englishCount }) => englishCount === passageCount,
  )
  const vectors: Vectors[] = []
  for (const space of isAllEnglish ? able.slice(0, 1) : able) {
    const embedder = await encoders.embedder(space)
    vectors.push({
      space,
      store: new SqliteVectorStore(db, embedder),
      queryEmbedding: await embedder.embedQuery(query.text),
    })
  }
  return vectors
}

/** English has a reranker of its own, which serves unless the question or a leading passage is in another language. */
async function rerankerFor({ encoders }: SearchNeeds, query: Query, hits: readonly Hit[]): Promise<Reranker | null> {
  const isAllEnglish = [query, ...hits.slice(0, DECIDING_LANGUAGE)].every(({ language }) => language === 'english')
  const model =
    (isAllEnglish ? null : await encoders.reranker('many')) ??
    (query.language === 'english' ? await encoders.reranker('english') : null)
  if (!model?.englishOnly) return model
  return {
    ...model,
    score: (question, texts, signal) =>
      model.score(
        question,
        texts.map((text) => inWordsOf(question, text)),
        signal,
      ),
  }
}

const withContext = ({ title, context, text }: Pick<Hit, 'title' | 'context' | 'text'>) =>
  [title, context, text].filter(Boolean).join('. ')

/** Reorders the leading passages that the reranker reads among themselves. The others keep their places. */
async function rerank(hits: Hit[], query: Query, reranker: Reranker, signal: AbortSignal): Promise<Hit[]> {
  const readable = hits.filter((hit) => !reranker.englishOnly || hit.language === 'english').slice(0, RERANKED)
  const logits = await reranker.score(query.text, readable.map(withContext), signal)
  const merit = (hit: Hit) => (hit.logit ?? 0) + FUSED_WEIGHT * hit.score
  const reordered = readable.map((hit, i) => ({ ...hit, logit: logits[i] ?? null })).sort((a, b) => merit(b) - merit(a))
  return hits.map((hit) => ({ ...(reordered[readable.indexOf(hit)] ?? hit), score: hit.score }))
}

/** Across languages only vectors can tell, and a passage's vector blurs its lines. So the leaders' lines are compared. */
async function rerankByLine(db: Db, hits: Hit[], query: Query, similarity: Similarity): Promise<Hit[]> {
  const foreign = hits.slice(0, COMPARED_BY_LINE).filter((hit) => hit.language !== query.language)
  if (foreign.length < 2) return hits
  const lines = foreign.flatMap((hit) =>
    loadLines(db, hit.docId, hit.first, hit.last).map(({ text }) => ({ hit, text })),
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

async function retrieve(db: Db, query: Query, docIds: DocIds, vectors: Vectors[], top: number): Promise<Hit[]> {
  const retriever = new HybridRetriever(db, query, docIds, vectors, top)
  return (await retriever.retrieve(query.text)).map(({ node, score = 0 }) => {
    const { metadata, text } = node as PassageNode
    return { ...metadata, text, score, logit: null, parts: retriever.parts.get(node.id_) }
  })
}

/** By keywords and vectors alone, which takes a fraction of the time of reranking. */
export async function findQuickly(needs: SearchNeeds, query: Query, docIds: DocIds, top: number): Promise<Hit[]> {
  const vectors = await vectorsFor(needs, query, docIds).catch(() => [])
  return withPointers(needs.db, query, docIds, await retrieve(needs.db, query, docIds, vectors, top)).slice(0, top)
}

/** The best passages for a query. A model that fails is done without, and a notice says so. */
export async function findPassages(
  needs: SearchNeeds,
  query: Query,
  docIds: DocIds,
  top: number,
  signal: AbortSignal,
): Promise<Search> {
  const notices: Notice[] = []
  const doWithout = (code: 'answer.withoutVectors' | 'answer.withoutReranking') => (error: unknown) => {
    signal.throwIfAborted()
    log(needs.config.home, `${code}: ${traceOf(error)}`)
    notices.push(notice(code, { reason: reasonOf(error) }))
    return null
  }
  const vectors = (await vectorsFor(needs, query, docIds).catch(doWithout('answer.withoutVectors'))) ?? []
  const fused = await retrieve(needs.db, query, docIds, vectors, Math.max(top, RERANKED))
  const reranker = await rerankerFor(needs, query, fused).catch(doWithout('answer.withoutReranking'))
  const across = vectors.find(({ space }) => !space.englishOnly)
  // The question keeps the vector that was made with the embedder's prefix for queries.
  const similarity = across ? similarityOf(needs.encoders, new Map([[query.text, across.queryEmbedding]])) : null
  const compared =
    similarity && reranker?.englishOnly !== false ? await rerankByLine(needs.db, fused, query, similarity) : fused
  const ranked = reranker ? await rerank(compared, query, reranker, signal) : compared
  const hits = withPointers(needs.db, query, docIds, ranked)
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
