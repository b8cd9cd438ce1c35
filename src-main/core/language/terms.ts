import { stemmer } from 'stemmer'
import { fold } from './fold'
import { isFunctionWord } from './function-words'
import { UNSPACED } from './scripts'

/**
 * What keyword search matches. `words` are stems, numbers, identifiers, and character pairs in scripts without
 * spaces. `fragments` are parts of words: they match compounds and inflections in languages that have no stemmer.
 */
export type Terms = { words: string[]; fragments: string[] }

const PAIRED = `${UNSPACED}\\p{sc=Hangul}`
const LETTER = `[[\\p{L}\\p{M}]--[${PAIRED}]]`
const TOKEN = new RegExp(
  `[[${PAIRED}]&&[\\p{L}\\p{M}\\p{N}]]+|\\d+(?:\\.\\d{3})*,\\d\\d?(?![,\\d])|\\d+(?:,\\d{3}(?!\\d))*(?:\\.\\d+)*|${LETTER}+`,
  'gv',
)
const IS_PAIRED = new RegExp(`^[${PAIRED}]`, 'u')
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) +(?=[${UNSPACED}])`, 'gu')
/** Letters and digits run together or joined by punctuation: INV-2024-017, 10-K, H1N1, 12.3(b). */
const JOINED = /[a-z\d]+(?:[-_/.(][a-z\d]+){0,12}/g
const ARABIC_PREFIX = /^(?:و?[بكف]?ال|و?لل|و)(?=...)/
const ARABIC_SUFFIX = /(?<=...)(?:ها|هم|ان|ات|ون|ين|يه|ه|ي)$/
const MAX_WORD_CHARS = 60
const FRAGMENT_CHARS = { arabic: 3, other: 5 }

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

const tokens = (folded: string) => folded.replace(SPACE_IN_UNSPACED, '').match(TOKEN) ?? []
const isArabic = (word: string) => /^\p{sc=Arabic}/u.test(word)

function stem(word: string): string {
  // 1.234,50 is found as 1234.50.
  if (/^\d.*,\d\d?$/.test(word)) return word.replaceAll('.', '').replace(',', '.')
  if (/^\d/.test(word)) return word.replaceAll(',', '')
  if (isArabic(word)) return word.replace(ARABIC_PREFIX, '').replace(ARABIC_SUFFIX, '')
  return /^[a-z]+$/.test(word) ? stemmer(word.slice(0, MAX_WORD_CHARS)) : word.slice(0, MAX_WORD_CHARS)
}

function windows(characters: string[], size: number): string[] {
  if (characters.length <= size) return [characters.join('')]
  return characters.slice(size - 1).map((_, i) => characters.slice(i, i + size).join(''))
}

function fragmentsOf(word: string): string[] {
  if (/^\d/.test(word)) return []
  if (isArabic(word)) return windows([...stem(word)], FRAGMENT_CHARS.arabic)
  // Müller, Mueller and Muller are one name.
  const spelled = word.slice(0, MAX_WORD_CHARS).replace(/([aou])e/g, '$1')
  return windows([...`_${spelled}`], FRAGMENT_CHARS.other)
}

function identifiers(folded: string): string[] {
  return (folded.match(JOINED) ?? [])
    .filter((text) => /\d/.test(text) && !/^[\d.]+$/.test(text) && text.length <= MAX_WORD_CHARS)
    .map((text) => text.replace(/[-_/.(]/g, ''))
}

/** The terms of a text. Function words are left out, unless there is nothing else. */
export function termsOf(text: string, fragmented: 'all' | 'foreign' = 'all'): Terms {
  const folded = fold(text)
  const all = tokens(folded)
  const telling = all.filter((token) => !isFunctionWord(token))
  const terms: Terms = { words: identifiers(folded), fragments: [] }
  for (const token of telling.length > 0 ? telling : all) {
    const paired = IS_PAIRED.test(token)
    for (const word of paired ? windows([...token], 2) : [stem(token)]) terms.words.push(word)
    if (fragmented === 'foreign' && /^\w+$/.test(token)) continue
    for (const fragment of paired ? token : fragmentsOf(token)) terms.fragments.push(fragment)
  }
  return terms
}

/** The text's words as they follow each other in the index, for finding it as a phrase. */
export const phraseOf = (text: string) =>
  termsOf(text)
    .words.slice(identifiers(fold(text)).length)
    .join(' ')

/** A word that carries meaning, with the terms that find it. */
export type Keyword = Terms & { text: string }

/** The meaningful words of a text, in order. Chinese and Japanese are divided by dictionary. */
export function keywordsOf(text: string): Keyword[] {
  return tokens(fold(text))
    .flatMap((token) => (IS_PAIRED.test(token) ? Array.from(segmenter.segment(token), (s) => s.segment) : [token]))
    .filter((word) => !isFunctionWord(word))
    .map((word) => ({ text: word, ...termsOf(word) }))
}
