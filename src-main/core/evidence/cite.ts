import type { Sentence } from '../../contract/answer'
import type { Citation } from '../../contract/document'
import type { Db } from '../store/connection'
import { cellGivenIn, cellsAt } from './cells'
import { citationOf, type LineRange, toRanges } from './spans'

export type Judged = Omit<Sentence, 'citations'> & { lines: readonly { docId: string; n: number }[] }

/** Numbers citations from 1 in order of first use. Neighbouring lines of one sentence share a number. */
export function citer(db: Db): { cite(judged: Judged): Sentence; citations: Citation[] } {
  const citations: Citation[] = []
  const numbers = new Map<string, number>()
  function numberOf(range: LineRange, said: string): number {
    const cell = range.first === range.last ? cellGivenIn(said, cellsAt(db, range.docId, range.first)) : undefined
    const key = `${range.docId}:${range.first}-${range.last}:${cell?.column}`
    const n =
      numbers.get(key) ?? citations.push({ ...citationOf(db, range, citations.length + 1), ...(cell && { cell }) })
    numbers.set(key, n)
    return n
  }
  return {
    citations,
    cite({ lines, ...sentence }) {
      // Where the two differ, it is the source's figure that marks the cell.
      const said = sentence.differing?.source.join(' ') || sentence.text
      return {
        ...sentence,
        citations: toRanges(lines)
          .map((range) => numberOf(range, said))
          .sort((a, b) => a - b),
      }
    },
  }
}

export function cite(db: Db, judged: readonly Judged[]): { sentences: Sentence[]; citations: Citation[] } {
  const numbering = citer(db)
  return { sentences: judged.map(numbering.cite), citations: numbering.citations }
}
