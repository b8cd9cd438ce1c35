import { IN_LATIN_LETTERS } from '../language/function-words'

type Passage = { title: string; context: string; text: string }

const WORD_OR_YEAR = /\p{L}{2,}|(?<![\d.,])(?:19|20)\d\d(?![\d]|[.,]\d)/gu
const NEGATIONS = new Set(['no', 'nor', 'not'])

/** What an embedder reads of a passage. It is LlamaIndex's own layout of a node, so exported vectors fit their nodes. */
export const embeddedText = ({ title, context, text }: Passage) =>
  `${context ? `context: ${context}\n` : ''}title: ${title}\n\n${text}`.trim()

const saysSomething = (word: string) =>
  !IN_LATIN_LETTERS.en.has(word.toLowerCase()) || NEGATIONS.has(word.toLowerCase())

/**
 * An English passage without its title, grammar, figures and punctuation. They are half of a report's tokens, and
 * hardly move its vector. Keyword search and the reranker still read all of it.
 */
export const condensedText = ({ context, text }: Passage) =>
  (`${context} ${text}`.match(WORD_OR_YEAR) ?? []).filter(saysSomething).join(' ')
