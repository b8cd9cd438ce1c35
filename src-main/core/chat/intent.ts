import { fold } from '../text/language/fold'
import { splitSentences } from '../text/language/sentences'
import { keywordsOf } from '../text/language/terms'
import { speaksOfDeliverables } from './deliverables'

// What a message asks for is read from its grammar: the verb that it opens with, or what it says "all" or "which" of.
// The subject matter plays no part, so a "summary judgment" is no summary.

/** `each` asks the same of every document, and `comparison` also how they differ. */
type Task = 'conversation' | 'summary' | 'list' | 'comparison' | 'each' | 'lookup'
/** `topic` is the message without the words that only name the task. `wantsAbsent`: it asks which documents lack that. */
export type Intent = { task: Task; topic: string; wantsAbsent: boolean }

const pattern = (...alternatives: string[]) => new RegExp(alternatives.join('|'), 'iu')

const PLEASANTRY =
  /hi|hello|hey|there|pincite|good (?:morning|afternoon|evening)|thanks?(?: you)?|(?:very|so) much|a lot|ok(?:ay)?|great|cool|bye|goodbye|how are you|hallo|guten (?:tag|morgen)|danke|bonjour|merci|hola|gracias|مرحبا|شكرا|你好|您好|嗨|早上好|谢谢你?|多谢|好的|再见|こんにちは|ありがとう|안녕하세요/
const GREETING = new RegExp(`^(?:(?:${PLEASANTRY.source})[\\s\\p{P}]*){1,6}$`, 'u')
const ABOUT_CHAT = pattern(
  String.raw`^(?:(?:who|what) are you|what can you do|how do (?:you|i use (?:you|this)) ?(?:work)?|help)\W*$`,
  String.raw`^what (?:did|have) (?:i|we|you) (?:just )?(?:ask(?:ed)?|say|said|discuss(?:ed)?|talk(?:ed)? about)(?: you)?(?: so far| earlier| before| first)?\W*$`,
  String.raw`\bmy (?:first|last|previous) question\W*$`,
  String.raw`\b(?:summari[sz]e|recap|repeat) (?:our|this|the|your) (?:chat|conversation|last answer)\b`,
  '^你是谁|^你能做什么|^我(?:刚才|之前|上一个|的第一个)(?:问了?|的?问题是?|说了?)什么|^我们(?:刚才)?(?:聊|讨论)了',
)
const WHAT_WAS_SAID =
  /^what (?:did|do|have) (?:i|we|you|they) (?:say|said|agree|agreed|discuss|discussed) (?:about|on) /i

const POLITE = String.raw`(?:^|[.,;:?!] +|\band )(?:(?:please|briefly|now|(?:can|could|would) you|i (?:need|want|would like)(?: you to)?) )*`
const SUMMARY = pattern(
  String.raw`${POLITE}(?:summari[sz]e|sum up|recap|outline|tl;?dr)\b`,
  String.raw`${POLITE}(?:(?:give|write|provide|make|show|get|draft|prepare)(?: me| us)? )?(?:an? )?(?:[\w-]+ ){0,2}?(?<!\b(?:the|is|there|there an?) )(?:summary|overview|outline)(?: of\b| on\b|(?: please)?\W*$)`,
  String.raw`^(?:what are |give me |list )?(?:the |its )?(?:main|key) (?:points|ideas|findings|takeaways|terms)\b`,
  String.raw`^what(?: is|'s| are)(?= (?:this|it|these|the)(?: \w+)? about\W*$)`,
  String.raw`zusammenfass\p{L}*|^fasse\b|^(?:请|帮我|请帮我)?(?:简要)?(?:总结|概括|概述)|(?:总结|概括|概述)一下|(?:的)?主要内容是?(?:什么)?|讲了?什么|^لخص`,
)
const LIST = pattern(
  String.raw`${POLITE}(?:(?:list|enumerate|find|extract|show|give|name|identify)(?: me| out)? (?:all|every|each)\b|(?:list|enumerate) (?!price))`,
  String.raw`^what are all\b|\b(?:complete|full) list of\b|^liste alle\b|列出|列举|找出(?:所有|全部)|(?:所有|全部)(?=.{0,12}(?:有哪些|是什么))`,
)
const COMPARISON = pattern(
  String.raw`\bcompar(?:e|ing|ison)\b|\bcontrast\b|\bdiffer(?:s|ences?)?\b|\bversus\b|\bvs\b`,
  String.raw`vergleich\p{L}*|unterschied\p{L}*|比较|对比|区别|不同之处|异同|差异`,
)

const KINDS_OF_DOCUMENT = 'document|doc|file|contract|agreement|filing|paper|report|article|one'
const COUNT = String.raw`(?:(?:two|three|four|five|six|\d+) )?`
const OF_THE = '(?:of )?(?:(?:the|these|those|our|my) )?'
const CHINESE_KINDS = '合同|协议|文[件档]|论文|报告'
const LACKS =
  /^\s*(?:(?:that )?(?:ha(?:ve|s)|contains?|includes?|with) no|(?:that )?do(?:es)?(?: not|n't) (?:have|contain|include|mention|address|cover|say anything about)|lacks?|(?:is|are) (?:silent (?:on|about)|missing)|without)\b|没有(?:约定|规定|提到)?|未(?:约定|规定|提及)/i
const FILLER = new RegExp(
  String.raw`\b(?:please|between|mentioned|mentions?|says?|citing|cite|across|about|briefly|clauses?|provisions?|sections?|parts?|text|(?:two|three|four|five) (?=\w+s\b)|(?:${KINDS_OF_DOCUMENT})s?)\b|所有|全部|[这那]?[两三几]?[份篇]|${CHINESE_KINDS}|条款|一下|提到|请`,
  'giu',
)

/** "Which contracts", "all three papers", "each lease". `kinds` are the nouns by which the documents call themselves. */
function overDocuments(kinds: readonly string[]): RegExp {
  const kind = [KINDS_OF_DOCUMENT, ...kinds].join('|')
  return pattern(
    String.raw`\b(?:which|how many|any|all|both|none|each|every one) ${OF_THE}${COUNT}(?:[\w-]+ )??(?:${kind})s\b(?! (?:must|shall|should|will|need|are (?:required|needed|due)))`,
    String.raw`\b(?:each|every) (?:${kind})\b|\bwhich (?:${kind})\b(?= (?:has no|lacks|does(?: not|n't)))`,
    String.raw`\b(?:which|any|all|both|none|each|how many) of (?:these|those|them)(?= (?:ha|do|are|is|can|say|allow|lack|contain|includ|mention|\w+s\b)|\W*$)`,
    `(?:哪些|哪几[份篇个]|哪[份篇个](?=.{2,4}(?:没有|未))|每一?[份篇个]|各[份篇个]?|所有)(?:${[CHINESE_KINDS, ...kinds].join('|')})`,
  )
}

/** What a summary is of, where that is the document itself, and how it is to be written. */
const THE_WHOLE =
  /\b(?:this|these|the (?:attached|whole|entire)) \w+|\b(?:study|memo|letter|e-?mail|deck|presentation|book|judgment|everything)\b/gi
const WRITING_STYLE =
  /\b(?:in|as|using|with) (?:[\w-]+ ){0,3}?(?:words|sentences?|bullet points|bullets?|points|paragraphs?|list|english|chinese|language|terms|detail|brief|short)\b|\bfor (?:me|us|an? [\w-]+)\b|用.{1,8}(?:话|字|文)/gi

const tidy = (text: string) => text.replace(/\s+/g, ' ').replace(/^[\s\p{P}]+|[\s\p{P}]+$/gu, '')

export function intentOf(message: string, kinds: readonly string[] = []): Intent {
  const folded = fold(message).trim()
  const asked = message.trim().replace(WHAT_WAS_SAID, '')
  const intent = (task: Task, ...cues: RegExp[]): Intent => {
    const rest = cues.reduce((text, cue) => text.replace(cue, ' '), asked)
    const wantsAbsent = task === 'each' && LACKS.test(rest)
    const topic = tidy((wantsAbsent ? rest.replace(LACKS, ' ') : rest).replace(FILLER, ' '))
    return { task, topic: topic.replace(/^(?:(?:have|has|do|does|an?|the|any|of|in) )+/i, ''), wantsAbsent }
  }
  if (GREETING.test(folded) || ABOUT_CHAT.test(folded)) return intent('conversation')
  const several = overDocuments(kinds)
  if (COMPARISON.test(asked)) return intent('comparison', COMPARISON, several)
  if (SUMMARY.test(asked)) return intent('summary', SUMMARY, several, WRITING_STYLE, THE_WHOLE)
  const isAboutEach = several.test(asked) && !speaksOfDeliverables(asked)
  if (isAboutEach) return intent('each', several, /^\s*(?:list|show|find|name)(?: me)?\b/i)
  if (LIST.test(asked)) return intent('list', LIST)
  return { task: 'lookup', topic: asked, wantsAbsent: false }
}

const NEXT_QUESTION =
  /,? and (?=(?:what|who|whom|when|where|which|why|how)\b)|, and (?=(?:is|are|can|may|do|does|must)\b)|(?<=(?:多少|什么|谁|哪里|多久|何时)[^，]{0,6})，/i
const MOST_PARTS = 4

/** The questions of a message that asks several. */
export function partsOfQuestion(message: string): string[] {
  const sentences = splitSentences(message).map(({ start, end }) => message.slice(start, end))
  if (!sentences.every((sentence) => /[?？؟]$/.test(sentence))) return [message]
  const parts = sentences.flatMap((sentence) => sentence.split(NEXT_QUESTION))
  const canStandAlone = parts.length <= MOST_PARTS && parts.every((part) => keywordsOf(part).length > 0)
  return canStandAlone && parts.length > 1 ? parts.map((part) => (/[?？؟]$/.test(part) ? part : `${part}?`)) : [message]
}
