import type { Message } from '../../contract/answer'
import { fold } from '../text/language/fold'
import { keywordsOf } from '../text/language/terms'

/** Words that stand for something said earlier, or that carry a question on from the last. */
const POINTS_BACK = [
  /\b(?:it|its|they|them|their|he|him|his|she|her|these|those|the same|the former|the latter|else|instead)\b/,
  /\b(?:this|that)\b(?! (?:document|file|contract|agreement|paper|report|filing))/,
  /^(?:and|but|also|so|then|what about|how about|what if|why not|i mean|i'm asking|no,)|\b(?:one|ones|there)\?$/,
  /\b(?:sie|ihn|ihm|davon|dafur|dazu|dies\w*)\b|^und\b/,
  /[它他她该此]|其[^他中]|这|那|上述|呢[?？]?$/,
]
/** A question with no more keywords than this has no subject of its own. */
const BARE_KEYWORDS = 1
const MAX_EARLIER_QUESTIONS = 3
const MAX_CARRIED_CHARS = 300

/** In "When did Tesla sell his patents?" the pronoun's subject is in the question itself. */
const namesItsSubject = (question: string, pointer: number) =>
  /[^.!?\s]\s+\p{Lu}\p{L}/u.test(question.slice(0, pointer))

function isFollowUp(question: string): boolean {
  const folded = fold(question.trim())
  const pointers = POINTS_BACK.flatMap((pattern) => pattern.exec(folded)?.index ?? [])
  return pointers.some((at) => !namesItsSubject(question.trim(), at)) || keywordsOf(question).length <= BARE_KEYWORDS
}

/** The earlier questions that this one leans on, back to the one that set the subject. Empty on a new subject. */
export function subjectOf(question: string, history: readonly Message[]): string {
  const earlier = history.filter(({ role }) => role === 'user').map(({ content }) => content)
  const carried: string[] = []
  for (let latest = question; isFollowUp(latest) && carried.length < MAX_EARLIER_QUESTIONS; ) {
    const previous = earlier.pop()
    if (previous === undefined) break
    carried.unshift(previous.slice(0, MAX_CARRIED_CHARS))
    latest = previous
  }
  return carried.join(' ')
}

/** "And disputes?", "What about the deposit?", "那押金呢？": a few words that take the place of something asked before. */
const IN_PLACE_OF = /^(?:and|(?:and )?(?:what|how) about)\s+([^?]+)\??$|^那么?(.+)呢[?？]?$/iu
const NAME_OR_NUMBER = /(?<!^|[.!?]\s)\b\p{Lu}[\p{L}\p{N}&-]+|\d+/gu

/**
 * Such a follow-up as a question of its own, about the same names and years. Null if it is itself a name or a
 * number, or points back: "And Adidas?" is not answered by just any line about Adidas.
 */
export function asNewTopic(question: string, subject: string): string | null {
  const [, english, chinese] = IN_PLACE_OF.exec(question.trim()) ?? []
  const topic = english ?? chinese
  if (!subject || !topic || /[\p{Lu}\d]/u.test(topic) || POINTS_BACK.some((pattern) => pattern.test(topic))) return null
  return [...(subject.match(NAME_OR_NUMBER) ?? []), topic].join(' ')
}

const ONLY_ASKS =
  /\bhow (?:long|far|often|soon|large|big|so)\b|\b(?:and|what|how) about\b|\b(?:more|else|tell|explain|mean|exactly)\b|多[久长大]|那么?|呢/giu

/** "And in 2020?", "How long is it?": it has no topic of its own, and means nothing without the question before. */
export const isElliptical = (question: string) =>
  keywordsOf(question.trim().replace(NAME_OR_NUMBER, ' ').replace(ONLY_ASKS, ' ')).length === 0
