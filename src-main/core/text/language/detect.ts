import { IN_LATIN_LETTERS } from './function-words'
import { latinLanguageOf } from './latin-language'
import { occurrences } from './scripts'

/** As fine a distinction as search and checking need. `latin` is any Latin-script language but English. */
export type Language = 'english' | 'latin' | 'chinese' | 'japanese' | 'korean' | 'arabic' | 'cyrillic' | 'other'

const SAMPLE_CHARS = 4000
/** Names and code stay in Latin letters in most languages, so this share of another script is enough. */
const OTHER_SCRIPT_SHARE = 0.3

const SCRIPTS: [Language, RegExp, weight: number][] = [
  ['chinese', /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, 4],
  ['korean', /\p{sc=Hangul}/gu, 3],
  ['arabic', /\p{sc=Arabic}/gu, 1],
  ['cyrillic', /\p{sc=Cyrillic}/gu, 1],
  [
    'other',
    /[^\P{L}\p{sc=Latin}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Cyrillic}]/gu,
    1,
  ],
]

/** `fallback` stands where the text gives no sign, as a row of figures or a bare name does. */
export function detectLanguage(text: string, fallback: Language = 'english'): Language {
  const sample = text.slice(0, SAMPLE_CHARS)
  // Latin letters in names count for less than those in grammar, which shows what language a sentence is in.
  const grammar = (sample.match(/\b[a-z]+\b/g) ?? []).filter((word) => IN_LATIN_LETTERS.en.has(word)).length
  const latin = occurrences(sample, /\p{sc=Latin}/gu) + 8 * grammar
  const [most] = SCRIPTS.map(([language, pattern, weight]) => ({
    language,
    letters: weight * occurrences(sample, pattern),
  })).sort((a, b) => b.letters - a.letters)
  if (!most || most.letters <= OTHER_SCRIPT_SHARE * (most.letters + latin)) {
    const code = latinLanguageOf(sample)
    if (code === null) return fallback
    return code === 'en' ? 'english' : 'latin'
  }
  const hasKana = occurrences(sample, /[\p{sc=Hiragana}\p{sc=Katakana}]/gu) * 40 > most.letters
  return most.language === 'chinese' && hasKana ? 'japanese' : most.language
}

export const isUnspaced = (language: Language) => language === 'chinese' || language === 'japanese'
