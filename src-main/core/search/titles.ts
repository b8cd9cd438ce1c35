import type { DocumentRecord } from '../store/documents'
import { fold } from '../text/language/fold'

export const WORD = /[\p{L}&]+|\d+/gu
export const MAX_NAME_WORDS = 4

/** The words of a document's file name and of its title. */
type Label = { id: string; words: string[] }

/** Finds documents by the words of their file names and titles. */
export type Titles = {
  /** The documents with a run of words that spells `key`, however it is spaced. */
  spelling(key: string): Label[]
  chineseWords: string[]
}

const wordsOf = (text: string): string[] => fold(text).match(WORD) ?? []

function spells({ words }: Label, from: number, key: string): boolean {
  let run = ''
  for (const word of words.slice(from, from + MAX_NAME_WORDS)) {
    run += word
    if (run.length >= key.length) break
  }
  return run === key
}

const known = new WeakMap<readonly DocumentRecord[], Titles>()

/** Worked out once for each list of documents. */
export function titlesOf(documents: readonly DocumentRecord[]): Titles {
  const titles = known.get(documents) ?? indexTitles(documents)
  known.set(documents, titles)
  return titles
}

function indexTitles(documents: readonly DocumentRecord[]): Titles {
  const places = new Map<string, { label: Label; at: number }[]>()
  for (const { id, name, title } of documents) {
    const label = { id, words: [...wordsOf(name.replace(/\.\w{1,8}$/, '')), '', ...wordsOf(title)] }
    for (const [at, word] of label.words.entries()) {
      const found = places.get(word) ?? []
      found.push({ label, at })
      places.set(word, found)
    }
  }
  const longest = places.keys().reduce((most, word) => Math.max(most, word.length), 0)
  return {
    spelling(key) {
      const openings = Array.from({ length: Math.min(key.length, longest) }, (_, i) => key.slice(0, i + 1))
      const starts = openings.flatMap((word) => places.get(word) ?? [])
      return [...new Set(starts.filter(({ label, at }) => spells(label, at, key)).map(({ label }) => label))]
    },
    chineseWords: [...places.keys().filter((word) => /^\p{sc=Han}{2}/u.test(word))],
  }
}
