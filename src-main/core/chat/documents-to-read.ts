import { notice } from '../../contract/notice'
import { findPassages } from '../search/find-passages'
import { likeliestDocuments, type Query } from '../search/query'
import type { DocumentRecord } from '../store/documents'
import type { Asking } from './asking'
import type { Intent } from './intent'

/** A library up to this size is read whole without being asked which documents are meant. */
const SMALL_LIBRARY_LINES = 3000
const BEST_MATCHES = 3
const MAX_COMPARED = 12
const SPEAKS_OF_DOCUMENTS =
  /\b(?:documents|files|contracts|agreements|leases|filings|papers|reports|them|these|both)\b|份|篇|[文合][件档同]/i

/** The documents that a question compares. Fewer than two means that it is no comparison of documents. */
export function documentsToCompare(
  asking: Asking,
  intent: Intent,
  query: Query,
  searched: readonly DocumentRecord[],
): DocumentRecord[] {
  const namings = query.namings.filter(
    ({ strength, inTitle }) => strength >= 0.5 && (inTitle || intent === 'comparison'),
  )
  const named = new Set(
    namings.flatMap(({ docIds, strength }) => docIds.filter((id) => (query.favour.get(id) ?? 0) > 0.7 * strength)),
  )
  const namesSeveral = new Set(namings.map(({ docIds }) => docIds[0])).size > 1
  const takesAll =
    intent === 'comparison' && named.size === 0 && (asking.docIds !== null || SPEAKS_OF_DOCUMENTS.test(asking.question))
  const compared = searched.filter(({ id }) => takesAll || (named.has(id) && (namesSeveral || intent === 'comparison')))
  if (compared.length <= MAX_COMPARED) return compared
  asking.leftOut.push(notice('answer.someCompared', { most: MAX_COMPARED, count: compared.length }))
  return compared.slice(0, MAX_COMPARED)
}

/** The documents to read from end to end: those chosen or named, or else the ones that match best. */
export async function documentsToRead(
  asking: Asking,
  query: Query,
  searched: readonly DocumentRecord[],
): Promise<DocumentRecord[]> {
  const likeliest = likeliestDocuments(query, asking.docIds)
  const isSmall =
    searched.length <= BEST_MATCHES ||
    searched.reduce((sum, { lineCount }) => sum + lineCount, 0) <= SMALL_LIBRARY_LINES
  let chosen = searched.filter(({ id }) => likeliest?.includes(id) ?? true)
  if (likeliest === null && !isSmall) {
    const { hits } = await findPassages(asking.needs, query, null, 10, asking.signal)
    const best = [...new Set(hits.map(({ docId }) => docId))].slice(0, BEST_MATCHES)
    chosen = searched.filter(({ id }) => best.includes(id))
    asking.leftOut.push(notice('answer.documentsUnread', { count: searched.length - chosen.length }))
  }
  return chosen
}
