import { splitSentences } from '../text/language/sentences'
import { termsOf } from '../text/language/terms'

const MOST_CHARS = 300
const FIGURE = /[$€£(]*\d(?:[\d,.]*\d)?[%)]*/g
const YEAR = /^(?:19|20)\d\d$/

const digitsOf = (figure: string) => figure.replace(/^\D+|\D+$/g, '')

/** Figures are most of a table's tokens, and say nothing of its subject. Years stay, and those that are asked about. */
function withoutFigures(text: string, question: string): string {
  const asked = new Set(question.match(FIGURE)?.map(digitsOf))
  const keep = (figure: string) => (YEAR.test(digitsOf(figure)) || asked.has(digitsOf(figure)) ? figure : ' ')
  return text
    .replace(FIGURE, keep)
    .replace(/[\s$|—]+/g, ' ')
    .trim()
}

/** The stretch of an English passage that holds most of the question's words. A reranker reads it in half the time. */
export function extractFor(question: string, text: string): string {
  const asked = new Set(termsOf(question).words)
  const sentences = text
    .split('\n')
    .flatMap((line) => splitSentences(line).map(({ start, end }) => withoutFigures(line.slice(start, end), question)))
  const held = sentences.map((sentence) => termsOf(sentence).words.filter((word) => asked.has(word)))
  const stretches = sentences.map((_, first) => {
    let end = first + 1
    while (end < sentences.length && sentences.slice(first, end + 1).join(' ').length <= MOST_CHARS) end++
    return { first, words: new Set(held.slice(first, end).flat()).size }
  })
  const [best] = stretches.sort((a, b) => b.words - a.words)
  return sentences.slice(best?.first).join(' ').slice(0, MOST_CHARS)
}
