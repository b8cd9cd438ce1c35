import type { Cell } from '../../../contract/document'
import { distinct, presence, type TermSet, termSetOf } from '../../text/language/match'
import { isYear, type Quantity } from '../../text/language/quantities'
import { keywordsOf } from '../../text/language/terms'

// Which row and which column of a table a sentence speaks of.

const UNNAMED_WORD_COST = 0.3
const GROUP_WORD_CREDIT = 0.4
const BRACKETED = /[(（][^()（）]*[)）]/g
const BETWEEN_FIGURES = /[;；，、]|, | (?:and|while|whereas|but|from|to|up|down|compared|versus|vs\.?|against) /

/** `isWhole`: the sentence has every word of its label. */
export type NamedRow = { cells: Cell[]; score: number; isWhole: boolean }

/** The part of the sentence that each figure stands in, without the figure. */
export function phrasesAround(text: string, figures: readonly Quantity[]): string[] {
  const cuts = figures.slice(1).map((figure, i) => {
    const from = (figures[i]?.start ?? 0) + (figures[i]?.written.length ?? 0)
    const at = text.slice(from, figure.start).search(BETWEEN_FIGURES)
    return at < 0 ? figure.start : from + at
  })
  return figures.map(
    ({ start, written }, i) => `${text.slice(cuts[i - 1] ?? 0, start)} ${text.slice(start + written.length, cuts[i])}`,
  )
}

function rowScored(cells: Cell[], said: TermSet): NamedRow {
  const wordsOf = (text: string) => distinct(keywordsOf(text.replace(BRACKETED, ' ')))
  const isSaid = (word: ReturnType<typeof wordsOf>[number]) => presence(word, said) > 0.7
  const label = wordsOf(cells[0]?.rowLabel ?? '')
  // A record is as often named by another of its fields.
  const others = wordsOf(
    [cells[0]?.rowGroup, ...cells.map(({ value, text }) => (value === null ? text : ''))].join(' '),
  )
  const named = label.filter(isSaid).length
  const unnamed = label.filter((word) => !isSaid(word) && word.text !== 'total').length
  const score = named - UNNAMED_WORD_COST * unnamed + GROUP_WORD_CREDIT * others.filter(isSaid).length
  return {
    cells,
    score: named > 0 || others.some(isSaid) ? score : Number.NEGATIVE_INFINITY,
    isWhole: named > 0 && unnamed === 0,
  }
}

/** The rows that a text names, the best first. */
export function rowsNamedIn(text: string, cells: readonly Cell[]): NamedRow[] {
  const said = termSetOf(text)
  return [...Map.groupBy(cells, ({ line }) => line).values()]
    .map((row) => rowScored(row, said))
    .filter(({ score }) => Number.isFinite(score))
    .sort((a, b) => b.score - a.score)
}

/** The cells of a row that a text names by what sets their headers apart. None if it names no column. */
export function columnsNamedIn(text: string, row: readonly Cell[]): Cell[] {
  const said = termSetOf(text).words
  const headers = row.map(({ header }) => termSetOf((header ?? '').replace(BRACKETED, ' ')).words)
  const scores = headers.map(
    (words) => [...words].filter((word) => said.has(word) && !headers.every((other) => other.has(word))).length,
  )
  const best = Math.max(1, ...scores)
  return row.filter((_, i) => scores[i] === best)
}

export const isAmount = (figure: Quantity) => !isYear(figure) && !figure.isMonth && !figure.isLabel

/** Without "(in thousands)" and the like, which the figure has taken up. */
export const columnNameOf = ({ header }: Cell) => (header ?? '').replace(BRACKETED, '').trim()
