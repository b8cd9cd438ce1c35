import type { Weigh } from '../search/rarity'
import { detectLanguage, type Language } from '../text/language/detect'
import { fold } from '../text/language/fold'
import { distinct, presence, termSetOf, type Weighted } from '../text/language/match'
import { isNumberWord, type Quantity, quantitiesOf } from '../text/language/quantities'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'
import { abbreviatedIn, namesOf, partiesOf } from './names'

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
  }
}

/**
 * The claim less the names that its lines need not spell out: those that they abbreviate, and a subject that the
 * question gave and their paragraph is about.
 */
export function withoutEstablished(
  claim: Claim,
  chosen: readonly CandidateLine[],
  all: readonly CandidateLine[],
): Claim {
  const paragraph = all.filter((line) =>
    chosen.some(({ docId, blockStart, cells }) => !cells && docId === line.docId && blockStart === line.blockStart),
  )
  const subjects = claim.keywords
    .filter((word) => word.asked && paragraph.some(({ terms }) => presence(word, terms) > 0))
    .map(({ text }) => text)
  const abbreviated = abbreviatedIn(chosen.map(({ text }) => text).join(' '), claim.text).map(fold)
  const isEstablished = (name: string) =>
    abbreviated.includes(name) || (subjects.includes(name) && partiesOf(name).length === 0)
  return {
    ...claim,
    names: claim.names.filter((name) => !isEstablished(fold(name))),
    keywords: claim.keywords.filter(({ text }) => !abbreviated.includes(text)),
  }
}
