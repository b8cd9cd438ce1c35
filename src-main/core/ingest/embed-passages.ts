import type { Encoders } from '../models/encoders'
import type { Embedder } from '../models/ports'
import type { Db } from '../store/connection'
import { getPassages, type StoredPassage } from '../store/passages'
import {
  insertVectors,
  pendingPassages,
  unfinishedDocuments,
  type VectorCount,
  type VectorSpace,
} from '../store/vectors'
import { condensedText, embeddedText } from '../text/document/embedded-text'

const PASSAGES_PER_BATCH = 16
/** About 50 pages. A shorter document is soon embedded in full. */
const CONDENSED_FROM_PASSAGES = 250
/** A question waits for the vectors of this many passages, which take a few seconds. */
const WORTH_WAITING_FOR = 120

export const lacking = (counts: readonly VectorCount[]) =>
  counts.reduce((sum, { wanted, made }) => sum + wanted - made, 0)

/** The passages of these documents that lack a vector, a few at a time. */
export function* batchesOf(db: Db, space: VectorSpace, documents: readonly VectorCount[]): Generator<number[]> {
  const ids: number[] = []
  for (const { docId } of documents) {
    for (const id of pendingPassages(db, space, docId)) if (ids.push(id) === PASSAGES_PER_BATCH) yield ids.splice(0)
  }
  if (ids.length > 0) yield ids
}

/** Gives a function that makes and saves the vectors of some passages of these documents. */
export function embedding(db: Db, embedder: Embedder, documents: readonly VectorCount[]) {
  const long = new Set(documents.filter(({ wanted }) => wanted > CONDENSED_FROM_PASSAGES).map(({ docId }) => docId))
  const textOf = (passage: StoredPassage) =>
    long.has(passage.docId) && passage.language === 'english' ? condensedText(passage) : embeddedText(passage)
  return async (ids: readonly number[]): Promise<void> => {
    const passages = getPassages(db, ids)
    const vectors = await embedder.embedTexts(passages.map(textOf))
    insertVectors(
      db,
      embedder.name,
      passages.map(({ id }, i) => ({ id, vector: vectors[i] ?? [] })),
    )
  }
}

/** Makes these documents' vectors ahead of the queue, if that is quick, so that the first answer has them too. */
export async function embedIfQuick(
  { db, encoders }: { db: Db; encoders: Encoders },
  docIds: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  for (const space of encoders.vectorSpaces()) {
    const documents = unfinishedDocuments(db, space).filter(({ docId }) => docIds.includes(docId))
    if (documents.length === 0 || lacking(documents) > WORTH_WAITING_FOR) continue
    const embed = embedding(db, await encoders.embedder(space), documents)
    for (const ids of batchesOf(db, space, documents)) {
      signal.throwIfAborted()
      await embed(ids)
    }
  }
}
