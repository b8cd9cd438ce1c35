import type { Line } from '../../../contract/document'

/** A term that a document defines, and the line that does. An abbreviation also has its long form. */
export type Definition = { term: string; expansion: string | null; line: number }

const DEFINED_TERMS = [
  /["“]([\p{Lu}][^"”]{1,50})["”],? (?:shall )?(?:means?|refers? to|has the meaning|is defined as)\b/gu,
  /\((?:(?:the|each an?|an?|collectively|together|hereinafter),? ){0,3}["“]([\p{Lu}][^"”]{1,50})["”]\)/gu,
  /(?:简称|簡稱|下称|下稱)[为為]?[:：]?[“"「]?([^”"」）)，。]{1,20})/gu,
  /[“「]([^”」]{1,20})[”」]\s*[:：]?(?:是指|系指|係指|指)/gu,
]
const BRACKETED = /\((?:the |or )?["“]?([A-Z][A-Za-z&]{1,9}?)s?["”]?\)/g
const CHINESE_SHORT_NAME = /(\p{sc=Han}{4,20})[（(](?:以下)?[简簡][称稱][为為]?[:：]?[“"「]?([^”"」）)]{2,12})/gu
const LINKING_WORD = /^(?:of|and|for|the|in|on|to|&)$/i

/** The closing words of `before` whose initials spell the abbreviation, with room for letters from inside them. */
function longForm(before: string, abbreviation: string): string | null {
  const letters = abbreviation.toLowerCase().replaceAll('&', '')
  const words = before
    .trim()
    .split(/\s+/)
    .slice(-(letters.length + 4))
  const spelled = new RegExp(`^${[...letters].join('.*?')}`)
  const candidates = words.map((_, i) => words.slice(-1 - i)).filter(([first = '']) => !LINKING_WORD.test(first))
  const initials = (phrase: string[]) =>
    phrase
      .flatMap((word) => word.split('-'))
      .flatMap((word) => (LINKING_WORD.test(word) ? [] : word.charAt(0)))
      .join('')
      .toLowerCase()
  const found =
    candidates.find((phrase) => initials(phrase) === letters) ??
    candidates.find(
      (phrase) =>
        phrase.length > 1 && phrase.length <= letters.length + 1 && spelled.test(phrase.join(' ').toLowerCase()),
    )
  return found?.join(' ').replace(/[,"”]+$/, '') ?? null
}

function definedIn({ n: line, text }: Line): Definition[] {
  const abbreviations = [...text.matchAll(BRACKETED)].flatMap(({ 1: term = '', index }) => {
    const expansion = /[A-Z].*[A-Z]/.test(term) ? longForm(text.slice(0, index), term) : null
    return expansion ? [{ term, expansion, line }] : []
  })
  const shortNames = [...text.matchAll(CHINESE_SHORT_NAME)].map(([, expansion = '', term = '']) => ({
    term,
    expansion,
    line,
  }))
  const terms = DEFINED_TERMS.flatMap((pattern) => [...text.matchAll(pattern)]).map(([, term = '']) => ({
    term: term.replace(/[,.]$/, ''),
    expansion: null,
    line,
  }))
  return [...abbreviations, ...shortNames, ...terms]
}

/** The first definition of each term. */
export function definitionsOf(lines: readonly Line[]): Definition[] {
  const byTerm = Map.groupBy(lines.flatMap(definedIn), ({ term }) => term)
  return [...byTerm.values()].flatMap((definitions) => definitions.slice(0, 1))
}
