import { synonymsOf } from './synonyms'
import { indexTermsOf, type Keyword, termsOf } from './terms'

/** Below this share of its fragments, a word is a different word. */
const RELATED_SHARE = 0.5
const RELATED_CREDIT = 0.8

export type TermSet = { words: ReadonlySet<string>; fragments: ReadonlySet<string> }

export function termSetOf(text: string): TermSet {
  const { words, fragments } = indexTermsOf(text)
  return { words: new Set(words), fragments: new Set(fragments) }
}

/** 1 if the text has the word, less for a synonym, a related form or a compound that holds it, else 0. */
export function presence(keyword: Keyword, text: TermSet): number {
  const { words, fragments } = keyword
  if (words.every((word) => text.words.has(word))) return 1
  const share = fragments.filter((fragment) => text.fragments.has(fragment)).length / (fragments.length || 1)
  if (fragments.length === 1 && share === 1) return 1
  if (synonymsOf(keyword).some((other) => other.words.every((word) => text.words.has(word)))) return RELATED_CREDIT
  return share >= RELATED_SHARE ? share * RELATED_CREDIT : 0
}

export type Weighted = Keyword & { weight: number }

/** The share of the keywords' weight that is found, each keyword counting where it is best found. */
export function coverage(keywords: readonly Weighted[], ...texts: [terms: TermSet, credit: number][]): number {
  let found = 0
  let total = 0
  for (const keyword of keywords) {
    found += keyword.weight * Math.max(0, ...texts.map(([terms, credit]) => credit * presence(keyword, terms)))
    total += keyword.weight
  }
  return total > 0 ? found / total : 0
}

export const distinct = <K extends Keyword>(keywords: readonly K[]): K[] => [
  ...new Map(keywords.map((keyword) => [keyword.words.join(' '), keyword])).values(),
]

/** Where the words of a query stand in a text. */
export function matchesIn(text: string, query: string): [start: number, end: number][] {
  const wanted = new Set(termsOf(query).words)
  const found: [number, number][] = []
  for (const { 0: word, index } of text.matchAll(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|\d+(?:[.,]\d+)*|[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]]+/gv,
  )) {
    // Scripts without spaces are indexed in pairs of characters.
    const piece = [word, ...(word.length === 1 ? [text.slice(index, index + 2)] : [])].find(
      (form) => termsOf(form).words.length === 1 && wanted.has(termsOf(form).words[0] ?? ''),
    )
    const open = found.at(-1)
    if (piece && open && open[1] >= index) open[1] = index + piece.length
    else if (piece) found.push([index, index + piece.length])
  }
  return found
}
