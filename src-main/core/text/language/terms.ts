import { stemmer } from 'stemmer'
import { fold } from './fold'
import { IN_LATIN_LETTERS, isFunctionWord } from './function-words'
import { latinLanguageOf } from './latin-language'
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
const IN_CAPITALS = /(?<!\p{L})\p{Lu}{2,}(?!\p{L})/gu
const SHOUTED = /(?<!\p{L})\p{Lu}+(?:[^\p{L}]{1,4}\p{Lu}+){3,}(?!\p{L})/gu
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

/** Whether a folded word of this text carries no subject matter. One that the text writes in capitals always does. */
function grammarOf(text: string, latin = latinLanguageOf(text) ?? 'en'): (folded: string) => boolean {
  const capitals = new Set(text.match(IN_CAPITALS)?.map(fold))
  return (word) => isFunctionWord(word, latin) && !capitals.has(word)
}

/** A whole sentence in capitals marks no word as a name. */
const withoutShouting = (text: string) => text.replace(SHOUTED, (run) => run.toLowerCase())

function termsWithout(isGrammar: (folded: string) => boolean, text: string, fragmented: 'all' | 'foreign'): Terms {
  const folded = fold(text)
  const all = tokens(folded)
  const telling = all.filter((token) => !isGrammar(token))
  const terms: Terms = { words: identifiers(folded), fragments: [] }
  for (const token of telling.length > 0 ? telling : all) {
    const paired = IS_PAIRED.test(token)
    for (const word of paired ? windows([...token], 2) : [stem(token)]) terms.words.push(word)
    if (fragmented === 'foreign' && /^\w+$/.test(token)) continue
    for (const fragment of paired ? token : fragmentsOf(token)) terms.fragments.push(fragment)
  }
  return terms
}

/** The terms by which a stored text is found. Its language's function words are left out, unless there is nothing else. */
export const indexTermsOf = (text: string, fragmented: 'all' | 'foreign' = 'all') =>
  termsWithout(grammarOf(text), text, fragmented)

/** The same for what is asked. */
export const termsOf = (text: string) => indexTermsOf(withoutShouting(text))

/**
 * The text's words as they may follow each other in the index, for finding it as a phrase. Which are left out depends
 * on the language of the passage around it, and on whether that is in capitals.
 */
export function phrasesOf(text: string): string[] {
  const skipped = identifiers(fold(text)).length
  const grammars = [...Object.keys(IN_LATIN_LETTERS), 'none'].flatMap((latin) => [
    grammarOf(text, latin),
    grammarOf('', latin),
  ])
  return [
    ...new Set(grammars.map((isGrammar) => termsWithout(isGrammar, text, 'foreign').words.slice(skipped).join(' '))),
  ]
}

/** A word that carries meaning, with the terms that find it. */
export type Keyword = Terms & { text: string }

/** The meaningful words of a text, in order. Chinese and Japanese are divided by dictionary. */
export function keywordsOf(text: string): Keyword[] {
  const isGrammar = grammarOf(withoutShouting(text))
  return tokens(fold(text))
    .flatMap((token) => (IS_PAIRED.test(token) ? Array.from(segmenter.segment(token), (s) => s.segment) : [token]))
    .filter((word) => !isGrammar(word))
    .map((word) => ({ text: word, ...termsWithout(() => false, word, 'all') }))
}

/** A test of whether a word, as it is written in this text, carries only grammar. */
export function functionWordsIn(text: string): (word: string) => boolean {
  const isGrammar = grammarOf(withoutShouting(text))
  return (word) => isGrammar(fold(word))
}
