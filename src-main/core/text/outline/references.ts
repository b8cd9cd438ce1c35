import { ATTACHMENT_NUMBER, ATTACHMENT_WORD, attachmentLabelOf, capitalised, HAN_ATTACHMENT } from './labels'

const NUMBER = String.raw`\d{1,3}(?:\.\d{1,3})*\b(?: ?\((?:[a-z]{1,4}|\d\d?)\))*`
const CLAUSE_WORD = '(?:sub)?section|clause|article|paragraph'
const REFERENCE = new RegExp(
  [
    String.raw`\b(?:${CLAUSE_WORD})s\s+(?<numbers>${NUMBER}(?:(?:,? (?:and|or) |, )${NUMBER}){0,8})`,
    String.raw`(?:\b(?:${CLAUSE_WORD})\s+|§\s*)(?<number>${NUMBER})`,
    String.raw`\b(?<word>article|section)\s+(?<roman>[IVX]{1,6})\b`,
    String.raw`\b(?:${ATTACHMENT_WORD})\s+${ATTACHMENT_NUMBER}\b|${HAN_ATTACHMENT}`,
    String.raw`(?<!》)(?<article>第\s*[\d一二三四五六七八九十百千零〇]+\s*[条條])`,
  ].join('|'),
  'giu',
)
/** "Section 409A of the Code" is no clause of this document. */
const OF_ANOTHER = /^ of (?:the|that|such) (?!Agreement\b|Contract\b)\p{Lu}/u

/** The clauses and attachments that a text refers to, by the names that citations give them. */
export function referencesIn(text: string): string[] {
  return Array.from(text.matchAll(REFERENCE)).flatMap(({ 0: whole, index, groups = {} }) => {
    const after = text.slice(index + whole.length)
    if (OF_ANOTHER.test(after)) return []
    const { number, numbers = number, word = '', roman, article } = groups
    if (article) return article.replace(/\s/g, '')
    if (roman) return `${capitalised(word)} ${roman.toUpperCase()}`
    if (!numbers) return attachmentLabelOf(whole)?.name ?? []
    const within = /^ (?:of|in) /.test(after) ? attachmentLabelOf(after.slice(4))?.name : undefined
    return (numbers.match(new RegExp(NUMBER, 'gi')) ?? []).map(
      (one) => `${within ? `${within}, ` : ''}§${one.replaceAll(' ', '')}`,
    )
  })
}

/**
 * The names under which the target of a reference may be found, best first. From an exhibit, its own clause comes
 * before the agreement's. An item that is not set apart is found by its clause.
 */
export function namesFor(reference: string, from: string | null): string[] {
  const names = [reference]
  for (let name = reference; name.endsWith(')'); names.push(name)) name = name.slice(0, name.lastIndexOf('('))
  const scopes = (from ?? '').split(', ').map((_, i, all) => all.slice(0, all.length - i).join(', '))
  return [...scopes.filter(Boolean).flatMap((scope) => names.map((name) => `${scope}, ${name}`)), ...names]
}

export const withoutReferences = (text: string) => text.replace(REFERENCE, ' ')
