import { detectLanguage, type Language } from '../language/detect'
import { type TermSet, termSetOf } from '../language/match'
import { type Quantity, quantitiesOf, statedScale } from '../language/quantities'
import { keyOf, type Source } from '../search/sources'

/** A source line, analysed once for all the sentences that are checked against it. */
export type Candidate = Source & {
  language: Language
  terms: TermSet
  quantities: Quantity[]
  /** What a reader of the line also knows: title, section, and a table's caption and header. */
  setting: { terms: TermSet; quantities: Quantity[] }
  /** The line before it, where a pronoun's subject is found. */
  previous: TermSet
  /** The multiplier of its table's figures. */
  scale: number | null
  /** How well it matched the question, from 0 to 1. */
  relevance: number
}

export function candidatesOf(sources: readonly (Source & { relevance?: number })[]): Candidate[] {
  const textAt = new Map(sources.map((source) => [keyOf(source), source.text]))
  const usual = detectLanguage(
    sources
      .slice(0, 40)
      .map((source) => source.text)
      .join(' '),
  )
  return sources.map((source) => {
    const { docId, n, text } = source
    const needed = source.needs.map((line) => textAt.get(keyOf({ docId, n: line })) ?? '').join('\n')
    const setting = [source.title, source.section, needed].join('\n')
    return {
      relevance: 0,
      ...source,
      language: detectLanguage(text, usual),
      terms: termSetOf(text),
      quantities: quantitiesOf(text),
      setting: { terms: termSetOf(setting), quantities: quantitiesOf(setting) },
      previous: termSetOf(textAt.get(keyOf({ docId, n: n - 1 })) ?? ''),
      scale: statedScale(needed),
    }
  })
}
