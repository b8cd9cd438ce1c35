import { clauseCalled, weightOf } from '../evidence/clauses'
import { type EvidenceLine, keyOf } from '../evidence/lines'
import { preambleOf } from '../evidence/preamble'
import type { FoundLines } from '../search/find-lines'
import type { Db } from '../store/connection'
import type { DocumentRecord } from '../store/documents'
import { keywordsOf } from '../text/language/terms'
import { referencesIn, withoutReferences } from '../text/outline/references'
import { quotable } from './quotable'

const MOST_DOCUMENTS = { tried: 300, quoted: 5 }
/** Of a longer clause or schedule, a question wants only its own part. */
const MOST_WEIGHT = 1500
const ONLY_ASKS_FOR_IT =
  /\b(?:says?|states?|provides?|reads?|show|quote|give|tell|please|text|contents?|covers?)\b|规定|约定|内容|说|写/giu
const NUMBER_ALONE = /(?<=^|\bdoes |\bin |\bme )\d+(?:\.\d+)+(?= says?\b| provide|\W*$)/i

/** "Party" is in every clause, so no search can tell where the parties are named. */
const ASKS_FOR_PARTIES =
  /^(?:(?:who|which|what)(?: \w+)? are )?(?:the )?(?:contracting )?parties(?: (?:to|of|in) (?:\S+ ?){1,5})?\W*$|^who is (?:\S+ ){1,4}between\W*$|(?:当事人|[甲乙双]方)(?:分别)?是(?:谁|哪些)/i

const withClauseWord = (text: string) => text.replace(NUMBER_ALONE, 'clause $&')

/** It asks for a clause by its number, and for nothing else. It may name the documents. */
export function asksForClause(question: string, documents: readonly DocumentRecord[]): boolean {
  const text = withClauseWord(question)
  if (referencesIn(text).length === 0) return false
  const named = documents.length <= MOST_DOCUMENTS.quoted ? documents : []
  const names = new Set(named.flatMap(({ name, title }) => keywordsOf(`${name} ${title}`).map((word) => word.text)))
  return keywordsOf(withoutReferences(text).replace(ONLY_ASKS_FOR_IT, ' ')).every((word) => names.has(word.text))
}

/** The clauses that a text names by their numbers, from the first few documents that have them, and how many more do. */
export function clausesNamed(
  db: Db,
  documents: readonly DocumentRecord[],
  text: string,
): { lines: EvidenceLine[]; more: number } {
  const references = referencesIn(withClauseWord(text))
  const found = (references.length > 0 ? documents.slice(0, MOST_DOCUMENTS.tried) : [])
    .map(({ id }) => references.flatMap((reference) => clauseCalled(db, id, reference)))
    .filter((lines) => lines.length > 0)
  return {
    lines: found.slice(0, MOST_DOCUMENTS.quoted).flat(),
    more: Math.max(0, found.length - MOST_DOCUMENTS.quoted),
  }
}

/** What answers a question that names a clause. No lines if it names none that is there. */
export function linesNamed(
  db: Db,
  documents: readonly DocumentRecord[],
  question: string,
  found: FoundLines,
): { lines: EvidenceLine[]; more: number } {
  const preambles =
    ASKS_FOR_PARTIES.test(question) && documents.length <= MOST_DOCUMENTS.quoted
      ? documents.flatMap(({ id }) => preambleOf(db, id))
      : []
  if (preambles.length > 0) return { lines: preambles, more: 0 }
  if (!asksForClause(question, documents)) {
    // Of several documents with such a clause, the rest of the question says which is meant.
    const likeliest = documents.filter(({ id }) => id === found.lines[0]?.docId)
    const { lines } = clausesNamed(db, likeliest, question)
    const keys = new Set(lines.map(keyOf))
    const within = found.lines.filter((line) => keys.has(keyOf(line)))
    return { lines: weightOf(lines) <= MOST_WEIGHT ? lines : quotable(db, { ...found, lines: within }), more: 0 }
  }
  const named = clausesNamed(db, documents, question)
  if (named.lines.length > 0) return named
  // Where clauses are not known by their numbers, the number may still open a line.
  const number = /\d+(?:\.\d+)*/.exec(question)?.[0]
  const meant = new Set(documents.map(({ id }) => id))
  const opening = found.lines.filter(
    ({ docId, text }) => meant.has(docId) && number && /^\D{0,10}(\d+(?:\.\d+)*)/.exec(text)?.[1] === number,
  )
  return { lines: quotable(db, { ...found, lines: opening.slice(0, 1) }), more: 0 }
}
