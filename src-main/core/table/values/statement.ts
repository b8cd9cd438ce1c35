// An entailment model judges statements. These turn a question and an answer into one, by grammar alone.

const HELPER = 'is|are|was|were|can|could|may|might|must|shall|should|will|would|has|have|had'
const DO = 'do|does|did'
/** A pronoun, or a determiner with its noun. A defined term runs on for as long as its words have capitals. */
const SUBJECT = String.raw`there|it|we|they|you|I|(?:(?:the|this|an?|either|each|any|one|our|its) )?(?:(?:\p{Lu}\S* )*\p{Lu}\S*|\S+)`
const INVERTED = new RegExp(`^(?<verb>\\S+) (?<subject>${SUBJECT}) (?<rest>.+)`, 'u')
const ASKS_IF = new RegExp(`^(?:${HELPER}|${DO}) `, 'i')
const ASKS_WHAT =
  /^(?<preposition>(?:on|in|by|at|for|within|under) )?(?<word>when|where|what|which|how (?:long|much|many|soon)) (?<rest>.+)/i
const UP_TO_VERB = new RegExp(`^(?<noun>(?:\\S+ ){0,4}?)(?<clause>(?:${HELPER}|${DO}) .+)`, 'i')
const CHINESE_GAP = /多长时间|什么时候|多少[天钱元]?|多久|何时|哪一?[天个种国]|哪里|什么|几(?:个月|[天年])/
const ASKS_IF_THERE_IS =
  /^(?:is|are) there |^do(?:es)? (?:\S+ ){1,3}(?:have|contain|include) |有没有|是否(?:有|约定|包含|规定)/i

const bare = (question: string) => question.trim().replace(/\s*[?？]+$/, '')
const asSentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`.replace(/\s+/g, ' ')

function uninverted(clause: string): string {
  const { verb = '', subject, rest } = INVERTED.exec(clause)?.groups ?? {}
  if (!subject) return clause.replace(/^(\S+) (.+)/, '$2 $1')
  return new RegExp(`^(?:${DO})$`, 'i').test(verb) ? `${subject} ${rest}` : `${subject} ${verb.toLowerCase()} ${rest}`
}

/** It asks whether the document has a thing at all, so that finding the thing is the answer. */
export const asksIfThereIs = (question: string) => ASKS_IF_THERE_IS.test(question.trim())

/** What "yes" would say. */
export function affirmationOf(question: string): string {
  const asked = bare(question)
  if (ASKS_IF.test(asked)) return asSentence(uninverted(asked))
  return asked.replace(/是否|吗$/g, '').replace(/(.)[不没]\1|([能可])否/, (_, a, b) => a ?? b)
}

/** What the answer would say: "When does it end?" and "1 May" make "It end on 1 May", which is near enough. */
export function statementOf(question: string, answer: string): string {
  const asked = bare(question)
  if (CHINESE_GAP.test(asked)) return asked.replace(CHINESE_GAP, () => answer)
  const { preposition, word = '', rest } = ASKS_WHAT.exec(asked)?.groups ?? {}
  if (!rest) return asSentence(`${asked} is ${answer}`)
  const { noun = '', clause } = UP_TO_VERB.exec(rest)?.groups ?? {}
  const lead = preposition?.toLowerCase() ?? (/when/i.test(word) ? 'on ' : '')
  const isSubject = !clause || (noun !== '' && !preposition && /^(?:is|are|was|were) \w+(?:ed|en)\b/.test(clause))
  if (isSubject) return asSentence(`${answer} ${rest}`)
  const [, be, thing] = /^(is|are|was|were) (.+)/i.exec(clause) ?? []
  const isNaming = be && !lead && !noun
  return asSentence(
    isNaming
      ? `${thing} ${be} ${answer}`
      : `${uninverted(clause)} ${lead}${answer} ${answer.includes(noun.trim().replace(/s$/, '')) ? '' : noun}`.trim(),
  )
}
