import type { Language } from '../text/language/detect'
import { fold } from '../text/language/fold'
import { functionWordsIn } from '../text/language/terms'

/** The sides of a deal. They count as names even in lower case, and at the start of a sentence. */
const PARTY =
  /\b(?:buyer|seller|purchaser|vendor|supplier|customer|client|contractor|landlord|tenant|lessor|lessee|licensor|licensee|lender|borrower|employer|employee|plaintiff|defendant|insurer|insured|party [a-c])\b|[甲乙丙买卖供需]方|出租[人方]|承租[人方]|[贷借]款人|[原被]告|供应商|客户/g
const CAPITALISED = /(?<![\p{sc=Latin}\p{sc=Cyrillic}\d'’])\p{Lu}[\p{sc=Latin}\p{sc=Cyrillic}]+/gu
const OPENS_CLAUSE = /(?:^|[:.!?|]\s|["“(])[^\p{L}\d]*$/u
const CURRENCY_OR_PERIOD = /^(?:USD|EUR|GBP|CNY|RMB|US|FY)$/

export const partiesOf = (folded: string): string[] => folded.match(PARTY) ?? []

/** The words of a text that name someone or something. */
export function namesOf(text: string, language: Language): string[] {
  // German capitalises every noun, so there a capital says nothing.
  const capitalised = language === 'latin' ? [] : [...text.matchAll(CAPITALISED)]
  const isGrammar = functionWordsIn(text)
  const names = capitalised
    .filter(({ 0: word, index }) => {
      const startsName = /^\s\p{Lu}/u.test(text.slice(index + word.length, index + word.length + 2))
      return (
        language !== 'english' || /\p{Lu}.*\p{Lu}/u.test(word) || startsName || !OPENS_CLAUSE.test(text.slice(0, index))
      )
    })
    .map(([word]) => word)
    .filter((word) => !isGrammar(word) && !CURRENCY_OR_PERIOD.test(word))
  return [...new Map([...partiesOf(fold(text)), ...names].map((name) => [fold(name), name])).values()]
}

/** The capitalised words of a text that the source gives by their initials, as "US" does "United States". */
export function abbreviatedIn(source: string, text: string): string[] {
  const abbreviations = new Set(source.match(/\b(?:[A-Z]\.?){2,}/g)?.map((letters) => letters.replaceAll('.', '')))
  return (text.match(/\b[A-Z][a-z]+(?: (?:of |and )?[A-Z][a-z]+)+/g) ?? []).flatMap((phrase) => {
    const words = phrase.replace(/^The /, '').match(/[A-Z][a-z]+/g) ?? []
    return abbreviations.has(words.map((word) => word.charAt(0)).join('')) ? words : []
  })
}
