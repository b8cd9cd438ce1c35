import { type EvidenceLine, keyOf } from '../evidence/lines'
import { detectLanguage, type Language } from '../text/language/detect'
import { type TermSet, termSetOf } from '../text/language/match'
import { measuresOf, type Quantity, quantitiesOf, statedScale, YEAR } from '../text/language/quantities'

const CLAUSE_NUMBER = /^\d+(?:\.\d+)*\.? (?=\P{Ll})/u

/** A source line, analysed once for all the sentences that are checked against it. */
export type CandidateLine = EvidenceLine & {
  language: Language
  terms: TermSet
  quantities: Quantity[]
  /** What a reader of the line also knows: title, section, and a table's caption and header. */
  setting: { terms: TermSet; quantities: Quantity[] }
  /** The line before it, where a pronoun's subject is found. */
  previous: TermSet
  /** The multiplier of its table's figures. */
  scale: number | null
  /** The years over its table's columns. */
  years: number[]
  /** How well it matched the question, from 0 to 1. */
  relevance: number
}

export function candidatesOf(sources: readonly (EvidenceLine & { relevance?: number })[]): CandidateLine[] {
  const textAt = new Map(sources.map((source) => [keyOf(source), source.text]))
  // A row of figures has no language of its own, and takes its document's.
  const usual = new Map(
    Array.from(
      Map.groupBy(sources, ({ docId }) => docId),
      ([docId, own]) => [
        docId,
        detectLanguage(
          own
            .slice(0, 40)
            .map(({ text }) => text)
            .join(' '),
        ),
      ],
    ),
  )
  return sources.map((source) => {
    const { docId, n, text } = source
    const needed = source.needs.map((line) => textAt.get(keyOf({ docId, n: line })) ?? '').join('\n')
    const names = [source.title, source.name, source.section].join('\n')
    const labels = quantitiesOf(names).map((quantity) => ({ ...quantity, isLabel: quantity.unit === null }))
    return {
      relevance: 0,
      ...source,
      language: detectLanguage(text, usual.get(docId)),
      terms: termSetOf(text),
      // A clause's own number states no figure. It is in the setting, as the section.
      quantities: quantitiesOf(source.section?.startsWith('§') ? text.replace(CLAUSE_NUMBER, '') : text),
      setting: {
        terms: termSetOf(`${names}\n${needed}\n${measuresOf(text)}`),
        quantities: [...labels, ...quantitiesOf(needed)],
      },
      previous: termSetOf(textAt.get(keyOf({ docId, n: n - 1 })) ?? ''),
      scale: statedScale(needed),
      years: source.cells ? (needed.split('\n').at(-1)?.match(YEAR) ?? []).map(Number) : [],
    }
  })
}
