import type { Cell } from '../../contract/document'
import { columnNameOf } from '../check/figures/named-cells'
import { YEAR } from '../text/language/quantities'
import type { Figure } from './figures'

const MOST_LABEL_CHARS = 90

/** What sets each of a row's columns apart: its year if that is enough, or else the words that not all of them have. */
export function shortColumnNames(row: readonly Cell[]): string[] {
  const names = row.map(columnNameOf)
  const years = names.map((name) => name.match(YEAR)?.join(' ') ?? '')
  const words = names.map((name) => name.split(/[ ,]+/))
  return names.map((name, i) => {
    if (years[i] && years.filter((year) => year === years[i]).length === 1) return years[i]
    return words[i]?.filter((word) => !words.every((other) => other.includes(word))).join(' ') || name
  })
}

/** The names by which a model picks figures: "Fares, 2015" for a cell, and a figure in prose as it is written. */
export function namesOf(figures: readonly Figure[]): Map<string, Figure> {
  const named = new Map<string, Figure>()
  for (const own of Map.groupBy(figures, ({ line }) => line).values()) {
    const columns = shortColumnNames(own.flatMap(({ cell }) => cell ?? []))
    for (const [i, figure] of own.entries()) {
      const { cell, written } = figure
      const label = (cell?.rowLabel ?? 'Total').slice(0, MOST_LABEL_CHARS)
      const plain = cell ? [label, columns[i]].filter(Boolean).join(', ') : written
      const name = [plain, ...(cell ? [`${plain} (${cell.rowGroup ?? written})`, `${plain} (${written})`] : [])].find(
        (each) => !named.has(each),
      )
      if (name) named.set(name, figure)
    }
  }
  return named
}
