import type { Mark } from '../../contract/document'
import { type DraftBlock, type DraftLine, rowText } from '../text/document/document'
import { joinText, textWeight } from '../text/language/scripts'
import { MAX_SENTENCE_WEIGHT, splitSentences } from '../text/language/sentences'

// Lines for the formats whose text has no place on a page.

/** Text as it is displayed. A hard line break is `\n`. */
export type Inline = { text: string; marks: Mark[] }
export type Role = Omit<DraftBlock, 'lines'>

export const unwrapped = (text: string) =>
  joinText(
    text
      .split('\n')
      .map((row) => row.trim())
      .filter(Boolean),
  )

export const plainLine = (text: string): DraftLine => ({ text, page: null, boxes: [] })

export const heading = (text: string, level: number): DraftBlock => ({
  kind: 'heading',
  level,
  lines: [plainLine(unwrapped(text))],
})

export function sentencesOf({ text, marks }: Inline): DraftLine[] {
  const ahead = marks
    .filter(({ start, end }) => end > start)
    .reverse()
    .sort((a, b) => b.start - a.start)
  let open: Mark[] = []
  return [...text.matchAll(/.+/g)].flatMap((row) =>
    splitSentences(row[0]).map((sentence) => {
      const [start, end] = [row.index + sentence.start, row.index + sentence.end]
      while ((ahead.at(-1)?.start ?? end) < end) open.push(ahead.pop() as Mark)
      open = open.filter((mark) => mark.end > start)
      const inside = open.map((mark) => ({
        ...mark,
        start: Math.max(mark.start, start) - start,
        end: Math.min(mark.end, end) - start,
      }))
      return { ...plainLine(text.slice(start, end)), ...(inside.length > 0 && { marks: inside }) }
    }),
  )
}

export const paragraph = (text: string, role: Role = { kind: 'paragraph' }): DraftBlock => ({
  ...role,
  lines: sentencesOf({ text, marks: [] }),
})

export const isLongRow = (text: string) => textWeight(text) > 2 * MAX_SENTENCE_WEIGHT

/** A row is one line, unless its cells hold paragraphs: those are cited by the sentence. */
export function table(rows: readonly string[][], hasHeader: boolean): DraftBlock {
  const lines = rows.flatMap((cells) =>
    isLongRow(rowText(cells))
      ? cells.flatMap((cell) => paragraph(cell).lines)
      : { ...plainLine(rowText(cells)), cells },
  )
  return { kind: 'table', hasHeader: hasHeader && Boolean(lines[0]?.text), lines }
}

/** A list's numbers belong in its text, where search and citations find the clause. */
export function numbered(blocks: DraftBlock[], label: string): DraftBlock[] {
  const [line] = blocks[0]?.lines ?? []
  if (!line || line.cells) return blocks
  const shift = label.length + 1
  line.text = `${label} ${line.text}`
  if (line.marks) line.marks = line.marks.map((mark) => ({ ...mark, start: mark.start + shift, end: mark.end + shift }))
  return blocks
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})

function roman(n: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= n) ?? []
  return letters && value ? letters + roman(n - value) : ''
}

/** The label of a list's nth item. `style` is how its first is written: 1, a, A, i or I. */
export function ordinal(n: number, style: string): string {
  const letter = String.fromCharCode(97 + ((n - 1) % 26)).repeat(Math.max(1, Math.ceil(n / 26)))
  const label = n < 1 || n > 3999 ? String(n) : /^a$/i.test(style) ? letter : /^i$/i.test(style) ? roman(n) : String(n)
  return `${/[A-Z]/.test(style) ? label.toUpperCase() : label}.`
}
