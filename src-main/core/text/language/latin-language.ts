import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { fold } from './fold'
import { IN_LATIN_LETTERS } from './function-words'

const SAMPLE_WORDS = 60
/** How far another language must score above English. A few English nouns often look a little more like French. */
const MARGIN = 0.1
/** Fewer words than this say little of their language, unless they are a question or have accents. */
const TELLING_WORDS = 3
/** Text with this share of words that only English has is English, and needs no detector. */
const PLAINLY_ENGLISH = 0.2

const { en: ENGLISH, ...others } = IN_LATIN_LETTERS
const FOREIGN = new Set(Object.values(others).flatMap((list) => [...list]))

/** A longer text may hold a stray "per" or "de", and a table many words with no grammar between them. */
const SHORT_WORDS = 12
const STRAY_WORDS = 3
const PROSE_WORDS = 30

let detector: typeof import('eld/extrasmall') | undefined

/** It takes 90 MB, which a process that meets only English is spared. */
function detect(text: string) {
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall')))
  return (detector as NonNullable<typeof detector>).eld.detect(text)
}

/** The ISO 639 code of the language of a text's words in Latin letters. Null if they give no sign, as names and figures do. */
export function latinLanguageOf(text: string): string | null {
  const written = text.slice(0, 40 * SAMPLE_WORDS).match(/\p{sc=Latin}+/gu) ?? []
  const isShouted = written.length > TELLING_WORDS && !/\p{Ll}/u.test(text)
  // A capitalised word inside the text may be a name ("Los Angeles"), which says nothing of the language.
  const plain = written
    .filter((word, i) => isShouted || (i === 0 ? /\p{Ll}/u : /^\p{Ll}/u).test(word))
    .slice(0, SAMPLE_WORDS)
  const folded = fold(plain.filter((word) => word.length > 1).join(' ')).match(/\S+/g) ?? []
  const english = folded.filter((word) => ENGLISH.has(word) && !FOREIGN.has(word)).length
  if (english >= Math.max(2, PLAINLY_ENGLISH * folded.length)) return 'en'

  const accented = plain.filter((word) => /\P{ASCII}/u.test(word)).length
  const foreign = accented + new Set(folded.filter((word) => FOREIGN.has(word) && !ENGLISH.has(word))).size
  const mayBeForeign =
    written.length <= SHORT_WORDS
      ? foreign > english || (english === 0 && text.includes('?'))
      : foreign > english + STRAY_WORDS || (english === 0 && folded.length >= PROSE_WORDS)
  if (!mayBeForeign) return english > 0 ? 'en' : null

  const { language, getScores } = detect(plain.join(' '))
  const scores = getScores()
  const hasGrammar = folded.length > 1 && folded.some((word) => IN_LATIN_LETTERS[language]?.has(word))
  const isTelling = hasGrammar || accented > 0 || folded.length >= TELLING_WORDS - Number(text.includes('?'))
  if (isTelling && (scores[language] ?? 0) - (scores.en ?? 0) > MARGIN) return language
  return english > 0 || (language === 'en' && folded.length > TELLING_WORDS) ? 'en' : null
}
