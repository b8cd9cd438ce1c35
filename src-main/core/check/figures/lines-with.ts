import type { EvidenceLine } from '../../evidence/lines'
import { termSetOf } from '../../text/language/match'
import { quantitiesOf } from '../../text/language/quantities'
import { isClose } from './compare'
import { isAmount } from './named-cells'

const NUMBER = /\d[\d,]*(?:\.\d+)?/g
const SCALES = [1, 1e3, 1e4, 1e6, 1e8, 1e9]
const MOST_LINES = 8

export type Numbered = { line: EvidenceLine; values: number[] }

export const numbersIn = (lines: readonly EvidenceLine[]): Numbered[] =>
  lines.flatMap((line) => {
    const values = line.text.match(NUMBER)?.map((digits) => Number(digits.replaceAll(',', '')))
    return values ? { line, values } : []
  })

/**
 * The lines that may hold one of a sentence's amounts, and share a word with it. Search cannot find them: "$11.7
 * billion" has no term in common with 11,692,713.
 */
export function linesWithAmounts(text: string, numbered: () => readonly Numbered[]): EvidenceLine[] {
  const amounts = quantitiesOf(text).filter((figure) => isAmount(figure) && !figure.isDoubtful)
  if (amounts.length === 0) return []
  const words = [...termSetOf(text).words].filter((word) => !/\d/.test(word))
  const fits = (value: number) => amounts.some((figure) => SCALES.some((scale) => isClose(value * scale, figure)))
  return numbered()
    .filter(({ values }) => values.some(fits))
    .map(({ line }) => {
      const own = termSetOf(line.text).words
      // Of two that share as much, the shorter is about less else.
      return { line, shared: words.filter((word) => own.has(word)).length, size: own.size }
    })
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared || a.size - b.size)
    .slice(0, MOST_LINES)
    .map(({ line }) => line)
}
