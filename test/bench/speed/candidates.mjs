// Candidate search, which is keywords and vectors together before any reranking, as each build's source does it.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../support/workspace.ts'

const CANDIDATES = 16

async function searchModulesOf(checkout) {
  const load = (name) => import(pathToFileURL(join(checkout, `src-main/core/search/${name}.ts`)).href)
  return { ...(await load('query')), ...(await load('retriever')), ...(await load('vector-store')) }
}

/** Gives a function from a scope, a question and its vector to the passages found. */
export async function candidateSearch(db, embedder) {
  const { buildQuery, HybridRetriever, SqliteVectorStore } = await searchModulesOf(ROOT)
  const store = new SqliteVectorStore(db, embedder)
  return (docIds, text, queryEmbedding) =>
    new HybridRetriever(db, docIds, CANDIDATES).retrieve({
      query: text,
      analysed: buildQuery(db, docIds, text, []),
      vectors: [{ space: embedder, store, queryEmbedding }],
    })
}

/** The same for release 0.1.0, on the same database. The tables that it reads have only gained columns since. */
export async function releasedCandidateSearch(db, embedder, checkout) {
  const { buildQuery, HybridRetriever, SqliteVectorStore } = await searchModulesOf(checkout)
  createRequire(join(checkout, 'package.json'))('sqlite-vec').load(db)
  // Its store asks for a LlamaIndex model, which a search with a ready vector never calls.
  const store = new SqliteVectorStore(db, { name: embedder.name, model: {} })
  return (docIds, text, queryEmbedding) =>
    new HybridRetriever(db, buildQuery(db, docIds, text, []), docIds, { store, queryEmbedding }, CANDIDATES).retrieve(
      text,
    )
}
