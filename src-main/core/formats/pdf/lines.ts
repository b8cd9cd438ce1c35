import type { Box } from '../../../contract/document'
import { type DraftBlock, type DraftLine, rowText } from '../../text/document/document'
import { separator, textWeight } from '../../text/language/scripts'
import { MAX_SENTENCE_WEIGHT, type Range, splitSentences } from '../../text/language/sentences'
import { isLongRow } from '../draft-lines'
import { onSameRow, right, rowsOf, union, type Word, type WordBlock, wordsIn } from './words'

/** In line heights. Closer than this, two pieces are one word in two fonts. */
const TOUCHING = 0.08
/** In line heights. Further apart than this, two words get a box each. */
const BOX_GAP = 2

type Placed = Range & { word: Word }
/** Every word that the document prints, in lower case. It tells a broken word from a hyphenated one. */
type Vocabulary = ReadonlySet<string>

const bare = (text: string) => text.toLowerCase().replace(/^\P{L}+|\P{L}+$/gu, '')

export function vocabularyOf(blocks: readonly WordBlock[]): Vocabulary {
  const whole = (word: Word, i: number, words: Word[]) => !word.text.endsWith('-') && !words[i - 1]?.text.endsWith('-')
  return new Set(
    blocks.flatMap((block) =>
      wordsIn(block)
        .filter(whole)
        .map((word) => bare(word.text)),
    ),
  )
}

function isBrokenWord(head: string, tail: string, vocabulary: Vocabulary): boolean {
  if (!/\p{L}-$/u.test(head) || !/^\p{Ll}/u.test(tail)) return false
  const [a, b] = [bare(head), bare(tail)]
  if (vocabulary.has(a + b)) return true
  return !vocabulary.has(`${a}-${b}`) && !(a.length > 2 && vocabulary.has(a) && vocabulary.has(b))
}

function layOut(words: readonly Word[], vocabulary: Vocabulary): { text: string; placed: Placed[] } {
  let text = ''
  const placed: Placed[] = []
  for (const word of words) {
    const previous = placed.at(-1)
    if (previous && onSameRow(previous.word.box, word.box)) {
      const gap = word.box.x - right(previous.word.box)
      const touches =
        previous.word.run !== word.run &&
        Math.abs(gap) < TOUCHING * word.box.height &&
        !/^[,:;]\p{Lu}/u.test(text.slice(-1) + word.text)
      const isUnspaced =
        gap < 0.5 * word.box.height &&
        (separator(previous.word.text, word.text) === '' ||
          (gap < 0.15 * word.box.height && /^[.,](?!\d)/.test(word.text)))
      if (!touches && !isUnspaced) text += ' '
    } else if (previous && isBrokenWord(previous.word.text, word.text, vocabulary)) {
      text = text.slice(0, -1)
      previous.end--
    } else if (previous && !/[\p{L}\d]-$/u.test(previous.word.text)) {
      text += separator(previous.word.text, word.text)
    }
    placed.push({ start: text.length, end: text.length + word.text.length, word })
    text += word.text
  }
  return { text, placed }
}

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

function linesFrom(words: readonly Word[], vocabulary: Vocabulary, split: (text: string) => Range[]): DraftLine[] {
  const { text, placed } = layOut(words, vocabulary)
  return split(text).map((range) => {
    const inside = placed.filter(({ start, end }) => start < range.end && end > range.start)
    const boxes = mergeBoxes(
      inside.map((word) => clip(word, range)),
      BOX_GAP,
    )
    return { text: text.slice(range.start, range.end), page: boxes[0]?.page ?? null, boxes }
  })
}

const whole = (text: string) =>
  textWeight(text) > MAX_SENTENCE_WEIGHT ? splitSentences(text) : [{ start: 0, end: text.length }]

function rowLines(row: readonly Word[][], vocabulary: Vocabulary): DraftLine[] {
  const cells = row.map((cell) => layOut(cell, vocabulary).text)
  const text = rowText(cells)
  // A cell that holds paragraphs is cited by the sentence.
  if (isLongRow(text)) return row.flatMap((cell) => linesFrom(cell, vocabulary, splitSentences))
  const words = row.flat()
  const isOneRow = rowsOf(words).length === 1
  const boxes = mergeBoxes(
    words.map((word) => word.box),
    isOneRow ? Number.POSITIVE_INFINITY : BOX_GAP,
  )
  return [{ text, cells, page: boxes[0]?.page ?? null, boxes }]
}

export function toDraft(block: WordBlock, vocabulary: Vocabulary): DraftBlock {
  if (block.kind === 'table') {
    return { kind: 'table', hasHeader: block.hasHeader, lines: block.rows.flatMap((row) => rowLines(row, vocabulary)) }
  }
  const { words, ...role } = block
  if (block.kind === 'code')
    return { ...role, lines: rowsOf(words).flatMap((row) => linesFrom(row, vocabulary, whole)) }
  const isProse = block.kind === 'paragraph' || block.kind === 'item'
  return { ...role, lines: linesFrom(words, vocabulary, isProse ? splitSentences : whole) }
}
