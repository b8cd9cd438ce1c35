import { cellKind } from '../../../text/tables/figure'
import { bottom, middle, right, type Word } from '../words'

/** Words that stand together on a row. A figure's `x` and `end` are those of its digits, without a currency sign. */
export type Segment = { words: Word[]; text: string; x: number; end: number; kind: ReturnType<typeof cellKind> }
export type PrintedRow = { segments: Segment[]; top: number; bottom: number; height: number }

/** In line heights. Figures need less to stand apart than words do. */
const GAP = { words: 0.9, figures: 0.3, runs: 0.55 }
const OPENER = /^[(\p{Sc}]{1,2}$|^[A-Z]{1,2}\$$/u
const CLOSER = /^[)%]{1,2}$/
const NUMERIC = /^[(\p{Sc}+−–-]{0,3}\d[\d.,]*[)%]{0,2}$|^[—–-]%?$|^\d{4}[-–/]\d{2,4}$/u
const LEADER = /^[.·…_]{2,}$/

export const isAmount = ({ kind }: Segment) => kind === 'figure' || kind === 'nil'

function standsApart(last: Word, word: Word, isWholeFigure: boolean): boolean {
  const gap = (word.box.x - right(last.box)) / Math.max(last.box.height, word.box.height)
  if (CLOSER.test(word.text) && gap < 2) return false
  if (OPENER.test(last.text) && NUMERIC.test(word.text)) return false
  if (OPENER.test(word.text) && isWholeFigure) return true
  if (isWholeFigure && NUMERIC.test(word.text)) return gap > GAP.figures
  const mayBeCell = last.run !== word.run && (NUMERIC.test(word.text) || OPENER.test(word.text) || isWholeFigure)
  return gap > (mayBeCell ? GAP.runs : GAP.words)
}

function segmentOf(words: Word[]): Segment {
  const spelled = (word: Word) =>
    word.pieces?.flatMap(({ text, state, shift }) => (state || shift ? [] : text)).join('') ?? word.text
  const text = words
    .map(spelled)
    .filter((piece) => piece && !LEADER.test(piece))
    .join(' ')
  const kind = /\d|^[^\p{L}]*$|^n\/?[am]$/iu.test(text) ? cellKind(text.replace(/ (?=[)%])/g, '')) : 'words'
  const body = kind === 'words' ? words : words.filter((word) => !OPENER.test(word.text) && !CLOSER.test(word.text))
  const [first = words[0], last = words.at(-1)] = [body[0], body.findLast((word) => !LEADER.test(word.text))]
  return { words, text, kind, x: first?.box.x ?? 0, end: last ? right(last.box) : 0 }
}

function segmentsOf(row: readonly Word[]): Segment[] {
  const groups: Word[][] = []
  let isWholeFigure = false
  for (const word of row) {
    const last = groups.at(-1)?.at(-1)
    const isFigurePart = NUMERIC.test(word.text) || OPENER.test(word.text) || CLOSER.test(word.text)
    const isMark = last !== undefined && word.size < 0.85 * last.size && word.box.x - right(last.box) < last.box.height
    if (last && (isMark || !standsApart(last, word, isWholeFigure && !OPENER.test(last.text)))) {
      groups.at(-1)?.push(word)
      isWholeFigure &&= isFigurePart || isMark
    } else {
      groups.push([word])
      isWholeFigure = isFigurePart
    }
  }
  return groups.map(segmentOf)
}

/** Words by the rows on which they are printed, whatever order they were read in. */
export function printedRows(words: readonly Word[]): PrintedRow[] {
  const rows: { words: Word[]; anchor: Word }[] = []
  for (const word of words.toSorted((a, b) => middle(a.box) - middle(b.box))) {
    const row = rows.at(-1)
    const reach = row ? 0.42 * Math.max(row.anchor.box.height, word.box.height) : 0
    if (!row || middle(word.box) - middle(row.anchor.box) > reach) rows.push({ words: [word], anchor: word })
    else {
      row.words.push(word)
      // A raised mark comes first, and is not where the row is.
      if (word.size > 1.15 * row.anchor.size) row.anchor = word
    }
  }
  return rows.map(({ words: own, anchor: { box } }) => ({
    segments: segmentsOf(own.sort((a, b) => a.box.x - b.box.x)),
    top: box.y,
    bottom: bottom(box),
    height: box.height,
  }))
}
