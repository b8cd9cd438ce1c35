import type { Weigh } from '../search/rarity'
import { detectLanguage, type Language } from '../text/language/detect'
import { fold } from '../text/language/fold'
import { distinct, presence, termSetOf, type Weighted } from '../text/language/match'
import { isNumberWord, type Quantity, quantitiesOf } from '../text/language/quantities'
import { keywordsOf } from '../text/language/terms'
import { namesOf } from './names'

/** Words with which an answer speaks of its sources or links its thoughts. No source needs to hold them. */
const FRAMING = new Set(
  keywordsOf(`according based answer question document text passage source excerpt context provided given says states
    stated mentions mentioned notes describes specifies indicates explains yes however therefore thus overall also
    additionally furthermore moreover finally respectively specifically namely whereas contrast summary including
    approximately roughly about known considered called located meaning must either only just still well
    根据 文件 文档 规定 提到 指出 显示 答案 因此 此外 另外 同时 应 应当 须 必须 需要 内`).flatMap(
    (keyword) => keyword.words,
  ),
)
const QUOTED = /["“„「]([^"“”„「」]{3,200})["”“」]/g

/** What a sentence asserts, in the pieces that are checked one by one. */
export type Claim = {
  text: string
  language: Language
  /** `asked` marks a word that only repeats the question. */
  keywords: (Weighted & { asked: boolean })[]
  quantities: Quantity[]
  names: string[]
  quotations: string[]
  /** It lists things and then their figures, "respectively". */
  isRespective: boolean
}

export function claimOf(text: string, question: string, weigh: Weigh): Claim {
  const asked = termSetOf(question)
  const quantities = quantitiesOf(text).filter((quantity) => !quantity.isDoubtful)
  const months = new Set(quantities.map((quantity) => fold(quantity.text)))
  const keywords = distinct(keywordsOf(text))
    .filter(({ text: word, words }) => !isNumberWord(word) && !months.has(word) && !FRAMING.has(words.join(' ')))
    .map((keyword) => ({ ...weigh(keyword), asked: presence(keyword, asked) === 1 }))
  const language = detectLanguage(text, detectLanguage(question))
  const kept = new Set(keywords.map((keyword) => keyword.text))
  return {
    text,
    language,
    keywords,
    quantities,
    names: namesOf(text, language).filter((name) => keywordsOf(name).some((keyword) => kept.has(keyword.text))),
    quotations: Array.from(text.matchAll(QUOTED), ([, words = '']) => words),
    isRespective: /respectively|分别/.test(text),
  }
}
