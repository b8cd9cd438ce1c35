import type { Box, CellArea, Line, Mark } from '../../../contract/document'
import { type DraftBlock, type DraftLine, rowText } from '../../text/document/document'
import { textWeight } from '../../text/language/scripts'
import { MAX_SENTENCE_WEIGHT, type Range, splitSentences } from '../../text/language/sentences'
import { asidesByRange, isLongRow, plainLine } from '../flow/lines'
import { type Placed, spellOut, type Vocabulary } from './spell-out'
import { MONOSPACED } from './type'
import { boundsOf, onSameRow, right, rowsOf, union, type Word, type WordBlock } from './words'

/** In line heights. Further apart than this, two words get a box each. */
const BOX_GAP = 2

/** The part of a word's box that a range covers. A row of Chinese is one word, and a sentence can end inside it. */
function clip({ start, end, word }: Placed, range: Range): Box {
  if ((start >= range.start && end <= range.end) || !word.upright) return word.box
  const widthUpTo = (offset: number) =>
    [...word.text.slice(0, Math.max(0, offset - start))].reduce(
      (sum, character) => sum + (character < '\u2014' ? 1 : 2),
      0,
    )
  const scale = word.box.width / widthUpTo(Number.POSITIVE_INFINITY)
  const from = widthUpTo(range.start) * scale
  return { ...word.box, x: word.box.x + from, width: widthUpTo(range.end) * scale - from }
}

/** One box for each stretch of a row. */
function mergeBoxes(boxes: readonly Box[], maxGap: number): Box[] {
  const merged: Box[] = []
  for (const box of boxes) {
    const open = merged.at(-1)
    const gap = open ? Math.max(box.x - right(open), open.x - right(box)) : 0
    if (open && onSameRow(open, box) && gap < maxGap * box.height) merged[merged.length - 1] = union(open, box)
    else merged.push(box)
  }
  return merged
}

function printedLinesOf(placed: readonly Placed[]): Pick<Line, 'printedLines'> {
  const first = placed[0]?.word.printedLine
  const last = placed.at(-1)?.word.printedLine
  return first !== undefined && last !== undefined ? { printedLines: [first, last] } : {}
}

/** Names in a typewriter font, within a sentence that is not. */
function codeMarks(placed: readonly Placed[], range: Range): Pick<Line, 'marks'> {
  const marks: Mark[] = []
  for (const { start, end, word } of placed) {
    if (!MONOSPACED.test(word.font)) continue
    const open = marks.at(-1)
    const own = { start: Math.max(start, range.start) - range.start, end: Math.min(end, range.end) - range.start }
    if (open && own.start - open.end < 2) open.end = own.end
    else marks.push({ ...own, style: 'code' })
  }
  const isAll = marks[0]?.start === 0 && marks[0].end === range.end - range.start
  return marks.length > 0 && !isAll ? { marks } : {}
}

function linesFrom(words: readonly Word[], vocabulary: Vocabulary, split: (text: string) => Range[]): DraftLine[] {
  const { text, placed, asides } = spellOut(words, vocabulary)
  if (!text) return [{ ...plainLine(''), asides }]
  const ranges = split(text)
  const beside = asidesByRange(asides, ranges)
  return ranges.map((range, i) => {
    const inside = placed.filter(({ start, end }) => start < range.end && end > range.start)
    const boxes = mergeBoxes(
      inside.map((word) => clip(word, range)),
      BOX_GAP,
    )
    return {
      text: text.slice(range.start, range.end),
      page: boxes[0]?.page ?? null,
      boxes,
      ...printedLinesOf(inside),
      ...codeMarks(inside, range),
      ...(beside[i]?.length && { asides: beside[i] }),
    }
  })
}

const whole = (text: string) =>
  textWeight(text) > MAX_SENTENCE_WEIGHT ? splitSentences(text) : [{ start: 0, end: text.length }]

function rowLines(row: readonly Word[][], vocabulary: Vocabulary): DraftLine[] {
  const spelled = row.map((cell) => spellOut(cell, vocabulary))
  const cells = spelled.map(({ text }) => text)
  const text = rowText(cells)
  // A cell that holds paragraphs is cited by the sentence.
  if (isLongRow(text)) return row.flatMap((cell) => linesFrom(cell, vocabulary, splitSentences))
  const live = spelled.map(({ placed }) => placed.map(({ word }) => word))
  const words = live.flat()
  const isOneRow = rowsOf(words).length === 1
  const boxes = mergeBoxes(
    words.map((word) => word.box),
    isOneRow ? Number.POSITIVE_INFINITY : BOX_GAP,
  )
  const cellAreas = live.map(boundsOf).map((box): CellArea | null => box && [box.x, box.y, box.width, box.height])
  const asides = spelled.flatMap((cell, column) => cell.asides.map((aside) => ({ ...aside, column })))
  return [{ text, cells, cellAreas, page: boxes[0]?.page ?? null, boxes, ...(asides.length > 0 && { asides }) }]
}

export function toDraft(block: WordBlock, vocabulary: Vocabulary): DraftBlock {
  if (block.kind === 'table') {
    const { rows, isGridded: _isGridded, ...role } = block
    return { ...role, lines: rows.flatMap((row) => rowLines(row, vocabulary)) }
  }
  const { kind, level, words } = block
  const role = { kind, ...(level && { level }) }
  if (block.kind === 'code')
    return { ...role, lines: rowsOf(words).flatMap((row) => linesFrom(row, vocabulary, whole)) }
  const isProse = block.kind === 'paragraph' || block.kind === 'item'
  return { ...role, lines: linesFrom(words, vocabulary, isProse ? splitSentences : whole) }
}
