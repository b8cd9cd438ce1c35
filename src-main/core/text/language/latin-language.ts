import { eld } from 'eld/extrasmall'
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

/** The ISO 639 code of the language of a text's words in Latin letters. Null if they give no sign, as names and figures do. */
export function latinLanguageOf(text: string): string | null {
  const written = text.slice(0, 40 * SAMPLE_WORDS).match(/\p{sc=Latin}+/gu) ?? []
  const isShouted = written.length > TELLING_WORDS && !/\p{Ll}/u.test(text)
  // A capitalised word inside the text may be a name ("Los Angeles"), which says nothing of the language.
  const plain = written
    .filter((word, i) => isShouted || (i === 0 ? /\p{Ll}/u : /^\p{Ll}/u).test(word))
    .slice(0, SAMPLE_WORDS)
  const folded = plain.filter((word) => word.length > 1).map(fold)
  const english = folded.filter((word) => ENGLISH.has(word) && !FOREIGN.has(word)).length
  if (english >= Math.max(2, PLAINLY_ENGLISH * folded.length)) return 'en'

  const { language, getScores } = eld.detect(plain.join(' '))
  const scores = getScores()
  const hasGrammar = folded.length > 1 && folded.some((word) => IN_LATIN_LETTERS[language]?.has(word))
  const isTelling =
    hasGrammar || /\P{ASCII}/u.test(plain.join('')) || folded.length >= TELLING_WORDS - Number(text.includes('?'))
  if (isTelling && (scores[language] ?? 0) - (scores.en ?? 0) > MARGIN) return language
  return english > 0 || (language === 'en' && folded.length > TELLING_WORDS) ? 'en' : null
}
