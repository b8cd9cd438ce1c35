import type { Coverage } from '../../contract/answer'
import type { ChatModel } from '../models/ports'
import type { Query } from '../search/query'
import type { DocumentRecord } from '../store/documents'
import type { Asking } from './asking'
import type { Evidence } from './evidence'
import type { Intent } from './intent'

/** What the evidence step hands on: the lines, and who is to write from them. */
export type Plan = Evidence & {
  intent: Intent
  query: Query
  /** Null when the answer is to be a quotation. */
  model: ChatModel | null
  reading: 'passages' | 'whole'
  searched: readonly DocumentRecord[]
  /** After a stop, the documents that were not read to their end. */
  unfinished?: ReadonlySet<string>
}

/** The record of what was searched, what was read and what was left out. */
export function coverageOf(asking: Asking, { query, searched, given, reading, unfinished }: Plan): Coverage {
  const byDocument = Map.groupBy(given, (line) => line.docId)
  const read = searched
    .filter(({ id }) => byDocument.has(id))
    .map(({ id, name, lineCount }) => {
      const isWhole = reading === 'whole' && !unfinished?.has(id)
      return {
        docId: id,
        doc: name,
        lines: isWhole ? lineCount : (byDocument.get(id)?.length ?? 0),
        totalLines: lineCount,
      }
    })
  return {
    query: query.text,
    documentsSearched: searched.length,
    read,
    leftOut: asking.leftOut,
    ranking: asking.ranking,
  }
}
