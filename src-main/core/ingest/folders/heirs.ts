import type { Db } from '../../store/connection'
import { getLines } from '../../store/content'
import type { KnownFile } from '../../store/sources'
import { indexTermsOf } from '../../text/language/terms'
import { fileNameOf } from '../file-identity'

// Many programs save by writing a new file, so one that was moved and then edited may keep nothing but its likeness.

const LINES_COMPARED = 2000
const LEAST_SHARED = 0.5

const birthOf = ({ fileId }: Pick<KnownFile, 'fileId'>) => fileId?.split(':')[1]

/** Text alone proves nothing, as contracts come from templates. Windows and macOS keep a birth time through a save. */
export const mayBeSameFile = (gone: KnownFile, file: Pick<KnownFile, 'path' | 'fileId'>) =>
  fileNameOf(gone.path) === fileNameOf(file.path) || (gone.fileId !== null && birthOf(gone) === birthOf(file))

function wordPairsOf(db: Db, doc: string): Set<string> {
  const lines = getLines(db, doc, 1, LINES_COMPARED).map(({ text }) => text)
  const { words } = indexTermsOf(lines.join(' '), 'foreign')
  return new Set(words.map((word, i) => `${words[i - 1]} ${word}`))
}

function sharesMostText(db: Db, one: string, other: string): boolean {
  const a = wordPairsOf(db, one)
  const b = wordPairsOf(db, other)
  return 2 * a.intersection(b).size >= LEAST_SHARED * (a.size + b.size)
}

/** For each document whose file has gone, the new document that it has become, where only one pairing is possible. */
export function heirsOf(db: Db, gone: readonly KnownFile[], added: readonly KnownFile[]): Map<string, string> {
  const pairs = gone.flatMap((old) =>
    added
      .filter((file) => mayBeSameFile(old, file) && sharesMostText(db, old.doc, file.doc))
      .map((file) => [old.doc, file.doc] as const),
  )
  const uses = Map.groupBy(pairs.flat(), (doc) => doc)
  return new Map(pairs.filter((pair) => pair.every((doc) => uses.get(doc)?.length === 1)))
}
