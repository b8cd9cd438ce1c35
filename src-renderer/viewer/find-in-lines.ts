import type { Line } from '../../src-main/contract/document'
import { literally } from '../../src-main/contract/patterns'

/** `ordinal` counts the matches that start on the same line. `start` and `end` are in that line's text. */
export type Match = { line: Line; ordinal: number; start: number; end: number }

/** One spelling for case, accents, width and quotation marks. Every character keeps its place. */
export const evened = (text: string) =>
  text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[A-Z]|[\u00a0-\u024f\u0370-\u052f\u1e00-\u1fff\uff01-\uff5e]/g, (letter) =>
      letter.normalize('NFKD').toLowerCase().charAt(0),
    )

/** For evened text. A line may end at any space, and in scripts without spaces anywhere. */
export function patternFor(query: string): RegExp | null {
  const words = evened(query).split(/\s+/).filter(Boolean)
  const source = words.map((word) => literally(word).replace(/[\u2e80-\ud7ff](?=.)/g, '$&\\s*')).join('\\s*')
  return source ? new RegExp(source, 'g') : null
}

/** A row is searched as it is shown: its text also holds the names of its columns. */
export const shownText = ({ text, cells }: Line) => cells?.join(' ') ?? text

export function findInLines(lines: readonly Line[], query: string): Match[] {
  const pattern = patternFor(query)
  if (!pattern) return []
  const texts = lines.map(shownText)
  const matches: Match[] = []
  let at = 0
  let lineStart = 0
  for (const { 0: found, index } of evened(texts.join(' ')).matchAll(pattern)) {
    while (index > lineStart + (texts[at]?.length ?? 0)) lineStart += (texts[at++]?.length ?? 0) + 1
    const line = lines[at]
    const previous = matches.at(-1)
    const ordinal = previous && previous.line === line ? previous.ordinal + 1 : 0
    if (line) matches.push({ line, ordinal, start: index - lineStart, end: index - lineStart + found.length })
  }
  return matches
}
