import type { Coverage } from '../../contract/answer'
import type { EvidenceLine } from '../evidence/lines'
import { spanOf, toRanges } from '../evidence/spans'
import type { PromptLine } from './prompt-lines'
import type { Request } from './understand'

const SHOWN_AT_ONCE = 6

/** A request with the lines that its answer is to rest on. */
export type Plan = Request &
  Readonly<{
    /** The lines to quote when there is no written answer. Empty if nothing matched at all. */
    best: readonly EvidenceLine[]
    /** Above 0, `best` is worth giving as an answer. */
    confidence: number
    /** The text sets rules, as a contract does. */
    isRules?: boolean
    /** The lines for the model, in the order of their documents. */
    promptLines: readonly PromptLine[]
    reading: 'passages' | 'whole'
    /** The ids of the documents that are in `promptLines` from end to end. */
    readInFull: readonly string[]
    /** A query has read this many lines of a sheet. */
    rowsRead?: { docId: string; count: number }
    /** Of a question in several parts, what to quote for each. */
    bestOfParts?: readonly (readonly EvidenceLine[])[]
    /** The parts of the question on which nothing was found. */
    unanswered?: readonly string[]
    /** What has been searched for since the first search. */
    searches?: readonly string[]
  }>

/** Puts the best lines on screen, before any model has written a word. */
export function showEvidence({ asking, best }: Pick<Plan, 'asking' | 'best'>): void {
  const spans = toRanges(best)
    .slice(0, SHOWN_AT_ONCE)
    .map((range) => spanOf(asking.needs.db, range))
  asking.emit({ type: 'evidence', spans })
}

/** The record of what was searched, what was read and what was left out. */
export function coverageOf({ query, searched, promptLines, readInFull, rowsRead, trail }: Plan): Coverage {
  const byDocument = Map.groupBy(promptLines, (line) => line.docId)
  const linesRead = (id: string) => (rowsRead?.docId === id ? rowsRead.count : (byDocument.get(id)?.length ?? 0))
  const read = searched
    .filter(({ id }) => byDocument.has(id) || readInFull.includes(id))
    .map(({ id, name, lineCount }) => ({
      docId: id,
      doc: name,
      lines: readInFull.includes(id) ? lineCount : Math.min(lineCount, linesRead(id)),
      totalLines: lineCount,
    }))
  return {
    query: query.text,
    documentsSearched: searched.length,
    read,
    leftOut: [...trail.leftOut],
    ranking: [...trail.ranking],
  }
}
