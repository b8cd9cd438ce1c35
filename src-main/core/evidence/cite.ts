import type { Sentence } from '../../contract/answer'
import type { Citation } from '../../contract/document'
import type { Db } from '../store/connection'
import { cellGivenIn, cellsAt } from './cells'
import { citationOf, toRanges } from './spans'

export type Judged = Omit<Sentence, 'citations'> & { lines: readonly { docId: string; n: number }[] }

/** Numbers the citations from 1 in order of first use. Neighbouring lines of one sentence share a number. */
export function cite(db: Db, judged: readonly Judged[]): { sentences: Sentence[]; citations: Citation[] } {
  const citations = new Map<string, Citation>()
  const sentences = judged.map(({ lines, ...sentence }) => {
    const numbers = toRanges(lines).map((range) => {
      const cell =
        range.first === range.last ? cellGivenIn(sentence.text, cellsAt(db, range.docId, range.first)) : undefined
      const key = `${range.docId}:${range.first}-${range.last}:${cell?.column}`
      const citation = citations.get(key) ?? { ...citationOf(db, range, citations.size + 1), ...(cell && { cell }) }
      citations.set(key, citation)
      return citation.n
    })
    return { ...sentence, citations: numbers.sort((a, b) => a - b) }
  })
  return { sentences, citations: [...citations.values()] }
}
