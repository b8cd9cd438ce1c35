import type { Block } from '../../contract/document'
import { keywordsOf } from '../text/language/terms'

// What a sentence claims, apart from how it is presented.

const SOURCE = '(?:passages?|sources?|documents?|texts?|articles?|context|information|excerpts?)'
const NUMBERS = String.raw`\d{1,2}(?:(?:,|,? and| &) (?:passage )?\d{1,2})*`
const POINTERS = [
  new RegExp(String.raw` ?\((?:see |from |as (?:\w+ )?in |source: ?)?(?:passages?|sources?) ${NUMBERS}\)`, 'gi'),
  new RegExp(
    String.raw`,? ?\b(?:according to|based on|as (?:\w+ )?(?:in|by)) (?:the )?(?:\w+ )?${SOURCE}(?: (?:provided|given))?(?: in (?:the )?(?:\w+ )?${SOURCE})?(?: ${NUMBERS})?(?=[,.:;]|$),?`,
    'gi',
  ),
  new RegExp(
    `^(?:(?:the|this) ${SOURCE}|passages? ${NUMBERS}) (?:also )?(?:states?|says?|mentions?|notes?|explains?|suggests?|indicates?) that `,
    'i',
  ),
  new RegExp(String.raw`(?<=\bpassages?) ${NUMBERS}\b`, 'gi'),
  /^(?:step \d+[:.]|\d{1,2}(?:\.\d+)*[.)]|\d\d?(?:\.\d+)+(?= \p{Lu})|\([a-z\d]{1,3}\)) /iu,
  /^(?:(?:yes|no|sure|however|additionally|also|overall|therefore|furthermore|moreover|finally|in summary)(?:[,!] |[.!]$)|[是不]的?[，,])/i,
]
/** It announces what follows. "The Supplier delivers these goods:" does more. */
const ANNOUNCES = /\b(?:here(?:'s|’s| is| are)|below (?:is|are)|I (?:can|will))\b|^以下是/i
const BINDS = /\b(?:shall|must|may|will|cannot|is entitled)\b|应|须|不得|有权/
const COURTESY =
  /^(?:I hope|Let me know|Please let me know|Thank you|I(?:'m| am) (?:sorry|unable|happy)|I (?:cannot|can't|apologi[sz]e)|Unable to answer)\b/i
const SUBJECT =
  /^(?:[Tt]he )?\p{Lu}[\p{L}&-]*(?: \p{Lu}[\p{L}&-]*)*(?= (?:shall|must|may|will|can|is|was|has|had|\p{Ll}+(?:ed|s))\b)/u
const PRONOUN = /^(?:It|He|She|They)\b(?! (?:is|was) (?:\w+ )?(?:that|to)\b)/
const BETWEEN_CLAIMS = /; (?:and |but |however, )?|；|, (?:but|whereas|although|though) (?=\S+ \S+ \S+)/
const CONCESSION = /^(?:Although|Though|Even though|While|Whilst|Whereas) ([^,]{10,}), (?=\S+ \S+ \S+)/
const LEAST_WORDS_OF_PART = 3

export function withoutPointers(text: string): string {
  const said = POINTERS.reduce((rest, pointer) => rest.replace(pointer, '').trim(), text)
  return said.charAt(0).toUpperCase() + said.slice(1)
}

const hasFigure = (text: string) => /\d/.test(text.replace(/\b(?:FY ?)?(?:19|20)\d\d\b|\b\d+ words\b/g, ''))

/** Headings, column names, announcements and courtesies state nothing, unless they hold a figure or a duty. */
export function claimsNothing(block: Block, n: number, text: string): boolean {
  if (
    block.kind === 'furniture' ||
    (block.kind === 'table' && block.hasHeader && n < block.first + (block.headerRows ?? 1))
  )
    return true
  const said = withoutPointers(text)
  if (hasFigure(said)) return false
  if (COURTESY.test(said) && !/\bbut\b/.test(said)) return true
  if (/[?？]$/.test(said)) return true
  const isLeadIn = /[:：]$/.test(text) && (ANNOUNCES.test(said) || keywordsOf(said).length <= LEAST_WORDS_OF_PART)
  return (isLeadIn || block.kind === 'heading') && !BINDS.test(said)
}

/** "It must pay" after "The Customer may cancel" is about the Customer. */
export function withSubject(text: string, previous: string): string {
  const subject = SUBJECT.exec(previous)?.[0]
  return subject && !PRONOUN.test(subject) && keywordsOf(subject).length > 0
    ? text.replace(PRONOUN, () => subject)
    : text
}

export const startsWithPronoun = (text: string) => PRONOUN.test(text)

/** The claims of a sentence that can each stand alone. */
export function partsOf(text: string): string[] {
  const [opening = '', conceded] = CONCESSION.exec(text) ?? []
  const parts = [conceded ?? [], text.slice(opening.length).split(BETWEEN_CLAIMS)].flat()
  const canStandAlone = parts.every(
    (part) => keywordsOf(part).length >= LEAST_WORDS_OF_PART && !/^(?:only|not|if)\b/.test(part),
  )
  return canStandAlone
    ? parts.map((part, i) => (i > 0 ? withSubject(withoutPointers(part), parts[0] ?? '') : part))
    : [text]
}
