import { fold } from '../text/language/fold'

/** What a message asks of the documents. */
export type Intent = 'summary' | 'list' | 'comparison' | 'lookup'

const PLEASANTRY =
  /hi|hello|hey|there|pincite|good (?:morning|afternoon|evening)|thanks?(?: you)?|(?:very|so) much|a lot|ok(?:ay)?|great|cool|bye|goodbye|how are you|hallo|guten (?:tag|morgen)|danke|bonjour|merci|hola|gracias|مرحبا|شكرا|你好|您好|嗨|早上好|谢谢你?|多谢|好的|再见|こんにちは|ありがとう|안녕하세요/
const GREETING = new RegExp(`^(?:(?:${PLEASANTRY.source})[\\s\\p{P}]*){1,6}$`, 'u')
const ABOUT_CHAT = [
  /^(?:who|what) are you\W*$|^what can you do\W*$|^how do (?:you|i use (?:you|this)) ?(?:work)?\W*$|^help\W*$/,
  /\bwhat (?:did|have) (?:i|we|you) (?:just )?(?:ask|say|said|discuss|talk)|\bmy (?:first|last|previous) question\b/,
  /\b(?:summari[sz]e|recap|repeat) (?:our|this|the|your) (?:chat|conversation|last answer)\b/,
  /^你是谁|^你能做什么|我(?:刚才|之前|上一个|的第一个)(?:问|的?问题|说)|我们(?:刚才)?(?:聊|讨论)了/,
]
const PATTERNS: [Intent, RegExp][] = [
  [
    'comparison',
    /\bcompar(?:e|ing|ison)\b|\bcontrast\b|\bdiffer(?:s|ences?)?\b|\bversus\b|\bvs\b|\b(?:each|both|which) of (?:the|these)\b.{0,20}\b(?:documents|files|contracts|agreements|filings|papers|reports)|vergleich|unterschied|比较|对比|区别|不同之处|异同|差异/,
  ],
  [
    'list',
    /\b(?:list|enumerate|find|extract|show|give|name|identify)(?: me| out)? (?:all|every|each)\b|^(?:please )?(?:list|enumerate) |\bwhat are all\b|\b(?:complete|full) list\b|\bliste alle\b|列出|列举|找出(?:所有|全部)|(?:所有|全部).{0,12}(?:有哪些|是什么)/,
  ],
  [
    'summary',
    /\bsummari[sz]e\b|\b(?:an?|brief|short|quick) (?:summary|overview|outline)\b|^(?:summary|overview)\b|\bsum up\b|\btl;?dr\b|\b(?:main|key) (?:points|ideas|findings|takeaways)\b|\bwhat(?: is|'s| are) (?:this|it|these|the)(?: (?:documents?|files?|papers?|contract|agreement|report|filing|article))? about\b|zusammenfass|\bfasse\b|总结|概括|概述|摘要|主要内容|讲了?什么|لخص/,
  ],
]

/** `conversation` is a greeting, or a question about the chat itself. */
export function intentOf(message: string): Intent | 'conversation' {
  const text = fold(message).trim()
  if (GREETING.test(text) || ABOUT_CHAT.some((pattern) => pattern.test(text))) return 'conversation'
  return PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'lookup'
}

const TASK_WORDS =
  /\b(?:please|compar\w+|contrast|differ\w*|versus|vs|between|list|enumerate|find|extract|show|give|name|identify|every|complete|full|mentioned|mentions?|two|three|four|five|across|documents?|files?|contracts?|agreements?|filings?|papers?|reports?|text)\b|比较|对比|区别|不同之处|异同|差异|列出|列举|找出|所有|全部|[这那]?[两三几]?[份篇]|文[件档]|合同|一下|提到/gi

/** A request to compare or list, less the words that only say so. */
export const topicOf = (question: string) => question.replace(TASK_WORDS, ' ').replace(/\s+/g, ' ').trim()
