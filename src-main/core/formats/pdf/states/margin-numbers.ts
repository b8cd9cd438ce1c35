import type { ParsedPage, TextItem, WordBox } from '@llamaindex/liteparse'
import { middle, right } from '../words'

/** A number in the margin, and the height of its middle. */
export type MarginNumber = { n: number; y: number }

const LEAST_NUMBERS = 6
/** Manuscripts and bills may number every fifth line alone. */
const STEPS = [1, 5]
const MARGIN_SHARE = 0.25
const SAME_EDGE_POINTS = 2.5
/** Rows that carry on the sentence above them. In a numbered list or a table, each row starts anew. */
const LEAST_RUNNING_ON = 0.2
/** The grid of pleading paper, which is numbered whether or not a line has text. */
const GRID_LINES = 20

const firstWord = (item: TextItem): WordBox => item.words?.[0] ?? item

function withoutFirstWord(item: TextItem): TextItem[] {
  const [first, ...words] = item.words ?? []
  const [next] = words
  if (!first || !next) return []
  return [
    {
      ...item,
      text: item.text.trimStart().slice(first.text.length).trimStart(),
      words,
      x: next.x,
      width: right(item) - next.x,
    },
  ]
}

function countsLines(column: readonly TextItem[], body: readonly TextItem[]): boolean {
  const numbers = column.map((item) => Number(firstWord(item).text))
  const step = (numbers[1] ?? 0) - (numbers[0] ?? 0)
  if (
    column.length < LEAST_NUMBERS ||
    !STEPS.includes(step) ||
    numbers.some((n, i) => n !== (numbers[0] ?? 0) + i * step)
  )
    return false
  const rows = column.map((number) =>
    body.filter((item) => Math.abs(middle(item) - middle(number)) < number.height / 2).sort((a, b) => a.x - b.x),
  )
  if (
    rows.filter((row) => row.length > 1 && /^[\d.,$%()]+$/.test(row.at(-1)?.text.trim() ?? '')).length >
    rows.length / 3
  )
    return false
  const gaps = column.slice(1).map((item, i) => item.y - (column[i]?.y ?? 0))
  const isEven = Math.max(...gaps) - Math.min(...gaps) < SAME_EDGE_POINTS
  const starts = rows.flatMap((row) => row[0]?.text.trim() ?? [])
  const endsOpen = (row: readonly TextItem[]) =>
    /\p{Ll},?$|\p{Lo}$/u.test(row.at(-1)?.text.trim() ?? '') && (row[0]?.text.length ?? 0) > 25
  const runningOn = rows.filter(
    (row, i) => /^\p{Ll}|^\p{Lo}/u.test(row[0]?.text ?? '') && (step > 1 || endsOpen(rows[i - 1] ?? [])),
  ).length
  const isDialogue = starts.filter((start) => /^(?:[QA]\b|[A-Z. ]{5,}:)/.test(start)).length > starts.length / 4
  const isGrid = isEven && column.length >= GRID_LINES && numbers[0] === 1 && rows.some((row) => row.length === 0)
  return isGrid || (isEven && isDialogue) || runningOn >= LEAST_RUNNING_ON * rows.length
}

/** The page's text without the line numbers of a pleading, a transcript or a manuscript. Null if it has none. */
export function withoutMarginNumbers({
  textItems,
  width,
}: ParsedPage): { items: TextItem[]; numbers: MarginNumber[] } | null {
  const candidates = textItems.filter((item) => {
    const isInMargin =
      item.x < MARGIN_SHARE * width || (item.x > (1 - MARGIN_SHARE / 2) * width && (item.words?.length ?? 1) <= 1)
    return isInMargin && !item.rotation && /^\d{1,4}$/.test(firstWord(item).text.trim())
  })
  if (candidates.length < LEAST_NUMBERS) return null
  const isInLine = (a: WordBox, b: WordBox) =>
    Math.abs(right(a) - right(b)) < SAME_EDGE_POINTS ||
    Math.abs(a.x - b.x) < SAME_EDGE_POINTS ||
    Math.abs(a.x + right(a) - b.x - right(b)) < SAME_EDGE_POINTS
  for (const seed of candidates.slice(0, 3)) {
    const column = candidates.filter((item) => isInLine(firstWord(item), firstWord(seed))).sort((a, b) => a.y - b.y)
    const items = textItems.flatMap((item) => (column.includes(item) ? withoutFirstWord(item) : item))
    if (countsLines(column, items))
      return { items, numbers: column.map((item) => ({ n: Number(firstWord(item).text), y: middle(firstWord(item)) })) }
  }
  return null
}

/** The number of the line at this height, on a page whose every line is numbered. */
export function lineNumberAt(numbers: readonly MarginNumber[], y: number): number | undefined {
  const [first, second] = numbers
  if (!first || !second || second.n - first.n !== 1) return undefined
  return numbers.find((number) => Math.abs(number.y - y) <= (second.y - first.y) / 2)?.n
}
