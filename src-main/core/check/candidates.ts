import type { EvidenceLine } from '../evidence/lines'
import { detectLanguage, type Language } from '../text/language/detect'
import { type TermSet, termSetOf } from '../text/language/match'
import { measuresOf, type Quantity, quantitiesOf } from '../text/language/quantities'
import { scaleIn } from '../text/tables/measures'

export const CLAUSE_NUMBER = /^\d+(?:\.\d+)*\.? (?=\P{Ll})/u

/** A source line, with what the checks need to know of it. */
export type CandidateLine = EvidenceLine & {
  language: Language
  terms: TermSet
  quantities: Quantity[]
  /** What a reader of the line also knows: title, section, a list's lead-in, and a table's caption and header. */
  setting: { terms: TermSet; quantities: Quantity[] }
  /** The line before it, where a pronoun's subject is found. */
  previous: TermSet
  /** The multiplier of its table's figures. */
  scale: number | null
}

export function candidateOf(
  line: EvidenceLine,
  needs: readonly string[],
  previous: string,
  usual: Language,
): CandidateLine {
  const { text } = line
  const needed = needs.join('\n')
  const names = [line.title, line.name, line.section].join('\n')
  const labels = quantitiesOf(names).map((quantity) => ({ ...quantity, isLabel: quantity.unit === null }))
  // A clause's own number states no figure. It is in the setting, as the section.
  const unnumbered = line.section?.includes('§')
    ? text.replace(CLAUSE_NUMBER, (label) => ' '.repeat(label.length))
    : text
  return {
    ...line,
    language: detectLanguage(text, usual),
    terms: termSetOf(text),
    quantities: quantitiesOf(unnumbered),
    setting: {
      terms: termSetOf(`${names}\n${needed}\n${measuresOf(text)}`),
      quantities: [...labels, ...quantitiesOf(needed)],
    },
    previous: termSetOf(previous),
    scale: line.cells ? scaleIn(needed) : null,
  }
}
