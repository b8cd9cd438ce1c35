import type { Ranking } from '../../contract/answer'
import { reasonOf } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { log, traceOf } from '../base/log'
import { loadLines } from '../evidence/lines'
import type { Reranker } from '../models/ports'
import { lastingSimilarityOf, type Similarity, similarityOf } from '../models/similarity'
import { listDocuments } from '../store/catalogue'
import type { Db, DocIds } from '../store/connection'
import { getDocument } from '../store/documents'
import type { StoredPassage } from '../store/passages'
import { splitSentences } from '../text/language/sentences'
import type { SearchNeeds } from './needs'
import { type PassageMetadata, type PassageNode, passageId } from './nodes'
import { passagesOnPagesNamed } from './pages'
import type { Query } from './query'
import { RERANKED, rerank } from './rerank'
import { HybridRetriever, type Retrieved, type ScoreParts, type SearchBundle, type Vectors } from './retriever'
import { setsRules } from './rules'
import { statementsFor } from './statements'
import { SqliteVectorStore } from './vector-store'

const BEFORE_SUGGESTED = 2
const DECIDING_LANGUAGE = 4
const COMPARED_BY_LINE = 6
/** What the whole range of a line's cosine is worth in fused score, as for a line. */
const LINE_COSINE_WEIGHT = 3

export type Hit = PassageMetadata & {
  id: number
  text: string
  score: number
  /** The reranker's own verdict, where it could read both question and passage. */
  logit: number | null
  /** The reranker read only an extract of it. */
  isSkimmed?: boolean
  /** How near its vector is to the question's. */
  cosine?: number
  /** The question points at this page or statement. */
  isPointedAt?: boolean
  parts?: ScoreParts
}

export type Search = {
  hits: Hit[]
  reranker: Reranker | null
  /** They are English clauses, and were not reranked. */
  areRules: boolean
  /** By the embedder that reads the question best, and by one that reads many languages. */
  similarity: { within: Similarity | null; across: Similarity | null }
  notices: Notice[]
}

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
  return (
    (isAllEnglish ? null : await encoders.reranker('many')) ??
    (query.language === 'english' ? await encoders.reranker('english') : null)
  )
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

/** The places that the question names come first. Those that it only suggests follow the best that were found. */
function withPlaces(
  ranked: readonly Hit[],
  named: readonly StoredPassage[],
  suggested: readonly StoredPassage[],
): Hit[] {
  const asHit = (passage: StoredPassage): Hit => ({
    ...passage,
    logit: null,
    ...ranked.find(({ id }) => id === passage.id),
    score: ranked[0]?.score ?? 1,
    isPointedAt: true,
  })
  const all = [...named.map(asHit), ...ranked.toSpliced(BEFORE_SUGGESTED, 0, ...suggested.map(asHit))]
  return all.filter((hit, i) => all.findIndex(({ id }) => id === hit.id) === i)
}

async function retrieve(db: Db, docIds: DocIds, top: number, bundle: SearchBundle): Promise<Hit[]> {
  const found = (await new HybridRetriever(db, docIds, top).retrieve(bundle)) as Retrieved[]
  return found.map(({ node, ...scores }) => {
    const { metadata, text } = node as PassageNode
    return { ...metadata, ...scores, id: passageId(node), text, logit: null }
  })
}

/** By keywords and vectors alone, which takes a fraction of the time of reranking. */
export async function findQuickly(needs: SearchNeeds, query: Query, docIds: DocIds, top: number): Promise<Hit[]> {
  const vectors = await vectorsFor(needs, query, docIds).catch(() => [])
  const ranked = await retrieve(needs.db, docIds, top, { query: query.text, analysed: query, vectors })
  const { named, suggested } = await statementsFor(needs.db, query, docIds, null)
  return withPlaces(ranked, [...passagesOnPagesNamed(needs.db, query, docIds), ...named], suggested).slice(0, top)
}

/** The passages in `including` are returned whatever their rank. With `isForLines`, the lines will be ranked anew. */
type Purpose = { including?: readonly number[]; isForLines?: boolean }

/** Reranking a contract's passages takes most of a question's time, and changes little in which line is found. */
function areEnglishRules(hits: readonly Hit[], reranker: Reranker | null): boolean {
  const sentences = hits.flatMap(({ text }) => splitSentences(text).map(({ start, end }) => text.slice(start, end)))
  return reranker?.englishOnly === true && hits[0]?.language === 'english' && setsRules(hits[0].title, sentences)
}

/** The best passages for a query. A model that fails is done without, and a notice says so. */
export async function findPassages(
  needs: SearchNeeds,
  query: Query,
  docIds: DocIds,
  top: number,
  signal: AbortSignal,
  { including = [], isForLines = false }: Purpose = {},
): Promise<Search> {
  const notices: Notice[] = []
  const doWithout = (code: 'answer.withoutVectors' | 'answer.withoutReranking') => (error: unknown) => {
    signal.throwIfAborted()
    log(needs.config.home, `${code}: ${traceOf(error)}`)
    notices.push(notice(code, { reason: reasonOf(error) }))
    return null
  }
  const vectors = (await vectorsFor(needs, query, docIds).catch(doWithout('answer.withoutVectors'))) ?? []
  const fused = await retrieve(needs.db, docIds, Math.max(top, RERANKED), {
    query: query.text,
    analysed: query,
    vectors,
    including,
  })
  const reranker = await rerankerFor(needs, query, fused).catch(doWithout('answer.withoutReranking'))
  const across = vectors.find(({ space }) => !space.englishOnly)
  // The question keeps the vector that was made with the embedder's prefix for queries.
  const similarity = across ? similarityOf(needs.encoders, new Map([[query.text, across.queryEmbedding]])) : null
  const compared =
    similarity && reranker?.englishOnly !== false ? await rerankByLine(needs.db, fused, query, similarity) : fused
  const areRules = isForLines && areEnglishRules(fused, reranker)
  const ranked =
    reranker && !areRules ? await rerank(compared, query, reranker, signal, { including, isForLines }) : compared
  const within =
    vectors.length > 0 ? lastingSimilarityOf(needs.encoders, query.language === 'english' ? 'english' : 'many') : null
  const { named, suggested } = await statementsFor(needs.db, query, docIds, within)
  const all = withPlaces(ranked, [...passagesOnPagesNamed(needs.db, query, docIds), ...named], suggested)
  const hits = all.filter(({ id }, rank) => rank < top || including.includes(id))
  return { hits, reranker, areRules, similarity: { within, across: similarity }, notices }
}

export function rankingOf(
  db: Db,
  { docId, first, last, logit, isPointedAt = false, parts = { keywords: 0, vector: null, bonus: 0 } }: Hit,
): Ranking {
  const fused = parts.keywords + (parts.vector ?? 0) + parts.bonus
  return {
    docId,
    doc: getDocument(db, docId)?.name ?? '',
    lines: [first, last],
    ...parts,
    fused,
    reranker: logit,
    pointedAt: isPointedAt,
  }
}
