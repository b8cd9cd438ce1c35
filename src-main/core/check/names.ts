import type { Language } from '../text/language/detect'
import { fold } from '../text/language/fold'
import { functionWordsIn } from '../text/language/terms'

const CAPITALISED = /(?<![\p{sc=Latin}\p{sc=Cyrillic}\d'’])\p{Lu}[\p{sc=Latin}\p{sc=Cyrillic}]+/gu
const OPENS_CLAUSE = /(?:^|[:.!?|]\s|["“(])[^\p{L}\d]*$/u
const CURRENCY_OR_PERIOD = /^(?:USD|EUR|GBP|CNY|RMB|US|FY)$/

/** The words of a text that name someone or something. */
export function namesOf(text: string, language: Language): string[] {
  // German capitalises every noun, so there a capital says nothing.
  const capitalised = language === 'latin' ? [] : [...text.matchAll(CAPITALISED)]
  const isGrammar = functionWordsIn(text)
  const names = capitalised
    .filter(({ 0: word, index }) => {
      const startsName = /^(?:\s\p{Lu}|['’]s)/u.test(text.slice(index + word.length, index + word.length + 2))
      return (
        language !== 'english' || /\p{Lu}.*\p{Lu}/u.test(word) || startsName || !OPENS_CLAUSE.test(text.slice(0, index))
      )
    })
    .map(([word]) => word)
    .filter((word) => !isGrammar(word) && !CURRENCY_OR_PERIOD.test(word))
  return [...new Map(names.map((name) => [fold(name), name])).values()]
}
