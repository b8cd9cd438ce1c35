import type { Aside } from '../../../contract/document'
import type { DraftBlock, DraftLine } from '../../text/document/document'
import { joinText, textWeight } from '../../text/language/scripts'
import { MAX_SENTENCE_WEIGHT, type Range, splitSentences } from '../../text/language/sentences'
import { type Inline, inlineOf, type Run } from './runs'

// Lines for the formats whose text has no place on a page.

export type Role = Omit<DraftBlock, 'lines'>

/** Contracts set whole clauses in a heading's style. Past this weight, it is a clause. */
const MAX_HEADING_WEIGHT = 200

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

/** Each aside goes to the last range that starts at or before it, and takes its place within that. */
export function asidesByRange(asides: readonly Aside[], ranges: readonly Range[]): Aside[][] {
  const found = ranges.map((): Aside[] => [])
  let i = 0
  for (const aside of asides) {
    while ((ranges[i + 1]?.start ?? Number.POSITIVE_INFINITY) <= aside.at) i++
    const { start = 0, end = 0 } = ranges[i] ?? {}
    found[i]?.push({ ...aside, at: Math.min(Math.max(aside.at, start), end) - start })
  }
  return found
}

function linesAt({ text, marks, asides = [] }: Inline, ranges: readonly Range[]): DraftLine[] {
  if (ranges.length === 0) return asides.length > 0 ? [{ ...plainLine(''), asides }] : []
  const ahead = marks
    .filter(({ start, end }) => end > start)
    .reverse()
    .sort((a, b) => b.start - a.start)
  const beside = asidesByRange(asides, ranges)
  let open: Inline['marks'] = []
  return ranges.map(({ start, end }, i) => {
    const starting = ahead.splice(ahead.findLastIndex((mark) => mark.start >= end) + 1).reverse()
    open = [...open, ...starting].filter((mark) => mark.end > start)
    const inside = open.map((mark) => ({
      ...mark,
      start: Math.max(mark.start, start) - start,
      end: Math.min(mark.end, end) - start,
    }))
    return {
      ...plainLine(text.slice(start, end)),
      ...(inside.length > 0 && { marks: inside }),
      ...(beside[i]?.length && { asides: beside[i] }),
    }
  })
}

export const sentencesOf = (inline: Inline): DraftLine[] =>
  linesAt(
    inline,
    [...inline.text.matchAll(/.+/g)].flatMap(({ 0: row, index }) =>
      splitSentences(row).map(({ start, end }) => ({ start: index + start, end: index + end })),
    ),
  )

export const paragraph = (text: string, role: Role = { kind: 'paragraph' }): DraftBlock => ({
  ...role,
  lines: sentencesOf({ text, marks: [] }),
})

/** Lines as one, for a heading or a cell. */
export function joinLines(lines: readonly DraftLine[]): DraftLine {
  let text = ''
  const asides: Aside[] = []
  for (const line of lines) {
    text = joinText([text, line.text])
    const start = text.length - line.text.length
    for (const { column, ...aside } of line.asides ?? [])
      asides.push({ ...aside, at: start + (line.text && column === undefined ? aside.at : 0) })
  }
  return { ...plainLine(text), ...(asides.length > 0 && { asides }) }
}

export const isLongRow = (text: string) => textWeight(text) > 2 * MAX_SENTENCE_WEIGHT

/** The line with words before it. */
function prefixed(prefix: string, line: DraftLine): DraftLine {
  const shift = prefix.length + 1
  const { marks, asides } = line
  return {
    ...line,
    text: `${prefix} ${line.text}`.trimEnd(),
    ...(marks && { marks: marks.map((mark) => ({ ...mark, start: mark.start + shift, end: mark.end + shift })) }),
    ...(asides && { asides: asides.map((aside) => ({ ...aside, at: aside.at + shift })) }),
  }
}

/** A list's numbers belong in its text, where search and citations find the clause. */
export function numbered<T extends DraftBlock>(blocks: readonly T[], label: string): (T | DraftBlock)[] {
  const [first, ...rest] = blocks
  const [line, ...others] = first?.lines ?? []
  if (!first || !line || line.cells) return [{ kind: 'item', lines: [plainLine(label)] }, ...blocks]
  const [aside, ...moreAsides] = line.asides ?? []
  // The number of a clause that is struck out goes with it.
  const labelled =
    !line.text && aside
      ? { ...line, asides: [{ ...aside, text: `${label} ${aside.text}` }, ...moreAsides] }
      : prefixed(label, line)
  return [{ ...first, lines: [labelled, ...others] }, ...rest]
}

/** A paragraph of a styled format. `label` is its automatic number. */
export function textBlocks(role: Role, runs: readonly Run[], label?: string): DraftBlock[] {
  const lines = sentencesOf(inlineOf(runs))
  const whole = role.kind === 'heading' && joinLines(lines)
  let block: DraftBlock = { ...role, lines }
  if (whole) {
    const isClause = textWeight(whole.text) > MAX_HEADING_WEIGHT
    block = isClause ? { kind: 'paragraph', lines } : { ...role, lines: [whole] }
  }
  const blocks = lines.length > 0 ? [block] : []
  return label ? numbered(blocks, label) : blocks
}

/** Every line says what it is, so that none can be quoted as if the document said it. */
export function commentBlock(lines: readonly DraftLine[], about: { author?: string; on?: string }): DraftBlock {
  const prefix = ['Comment', about.author && `by ${about.author}`, about.on && `on ${about.on}`].filter(Boolean)
  return {
    kind: 'paragraph',
    isComment: true,
    lines: lines.flatMap((line) => (line.text ? prefixed(`${prefix.join(' ')}:`, line) : [])),
  }
}
