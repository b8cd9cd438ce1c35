import { presence, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'

// "Alpha's notice is 30 days" is wrong if the 30 is in Beta's contract, so a sentence is held to the documents it names.

const CLAUSE_BREAK = /[;；，]|,? (?:while|whereas|but|and|compared (?:to|with)|against|versus) /

/** Returns a function that gives the documents that a text names by the words that set their titles apart. */
export function documentNamer(candidates: readonly CandidateLine[]): (text: string) => string[] {
  const documents = [...new Map(candidates.map((line) => [line.docId, line])).values()]
  const telling = [
    documents.map(({ title }) => title),
    documents.map(({ name }) => name.replace(/\.\w+$/, '')),
  ].flatMap((labels) => {
    const keywords = labels.map(keywordsOf)
    const isShared = (word: string) => keywords.every((own) => own.some(({ text }) => text === word))
    return documents.map(({ docId }, i) => ({
      docId,
      words: keywords[i]?.filter(({ text }) => !isShared(text) && /^\D{2}/.test(text)) ?? [],
    }))
  })
  return (text) => {
    const capitalised = termSetOf(text.replace(/(?<!\p{L})\p{Ll}+/gu, ' '))
    const named = telling.filter(
      ({ words }) => words.length > 0 && words.every((word) => presence(word, capitalised) === 1),
    )
    return [...new Set(named.map(({ docId }) => docId))]
  }
}

/** The sentence cut into one piece for each document that it speaks of, or whole if it cannot be. */
export function piecesByDocument(text: string, namedIn: (text: string) => string[]): string[] {
  if (namedIn(text).length < 2) return [text]
  const pieces: string[] = []
  for (const clause of text.split(CLAUSE_BREAK)) {
    const startsAnother = pieces.length === 0 || (namedIn(clause).length > 0 && namedIn(pieces.at(-1) ?? '').length > 0)
    pieces.push(startsAnother ? clause : `${pieces.pop()}, ${clause}`)
  }
  // In "Alpha and Beta allow 30 days", the first piece would say nothing.
  return pieces.every((piece) => keywordsOf(piece).length > 1) ? pieces : [text]
}
