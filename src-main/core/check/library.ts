import type { Cell } from '../../contract/document'
import { cellsAround } from '../evidence/cells'
import { type EvidenceLine, keyOf, loadLines } from '../evidence/lines'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import { definitionsUsedIn } from '../store/definitions'
import { detectLanguage, type Language } from '../text/language/detect'
import { type CandidateLine, candidateOf } from './candidates'

const OPENING_LINES = 40

function remembering<Key extends unknown[], Value>(
  make: (...key: Key) => Value,
  name = (...key: Key) => key.join(' '),
) {
  const known = new Map<string, Value>()
  return (...key: Key): Value => {
    const value = known.get(name(...key)) ?? make(...key)
    known.set(name(...key), value)
    return value
  }
}

/** The stored lines as one check sees them. Each is analysed once, for all the sentences that are checked against it. */
export function libraryOf(db: Db) {
  const storedAt = remembering((docId: string, n: number) => loadLines(db, docId, n, n))
  // A row of figures has no language of its own, and takes its document's.
  const languageOf = remembering(
    (docId: string): Language =>
      detectLanguage(
        loadLines(db, docId, 1, OPENING_LINES)
          .map(({ text }) => text)
          .join(' '),
      ),
  )
  const textOf = remembering((docId: string, n: number) => getLines(db, docId, n, n)[0]?.text ?? '')
  const analysed = remembering((line: EvidenceLine): CandidateLine => {
    const textAt = (n: number) => textOf(line.docId, n)
    return candidateOf(line, line.needs.map(textAt), textAt(line.n - 1), languageOf(line.docId))
  }, keyOf)
  return {
    analysed,
    linesAt: (docId: string, numbers: readonly number[]) =>
      numbers.flatMap((n) => storedAt(docId, n)).map((line) => analysed(line)),
    cellsAround: remembering(
      (line: EvidenceLine): Cell[] => (line.cells ? cellsAround(db, line.docId, line.n) : []),
      keyOf,
    ),
    definitionsIn: ({ docId, text }: Pick<EvidenceLine, 'docId' | 'text'>) => definitionsUsedIn(db, docId, text),
  }
}

export type Library = ReturnType<typeof libraryOf>
