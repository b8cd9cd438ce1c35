import type { Aside } from '../../../contract/document'
import { separator } from '../../text/language/scripts'
import type { Range } from '../../text/language/sentences'
import { type Run, shiftSign } from '../flow/runs'
import { bottom, onSameRow, right, union, type Word, type WordBlock, wordsIn } from './words'

// The text that a run of words spells, and where in it each of them is.

/** In line heights. Closer than this, two pieces are one word in two fonts. */
const TOUCHING = 0.08
/** Against the word before it. */
const RAISED = { mostSize: 0.85, leastRise: 0.25, mostGap: 0.3 }
const BLACK_BAR = '█'

export type Placed = Range & { word: Word }
/** Every word that the document prints, in lower case. It tells a broken word from a hyphenated one. */
export type Vocabulary = ReadonlySet<string>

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
  const a = bare(head)
  const b = bare(tail)
  if (vocabulary.has(a + b)) return true
  return !vocabulary.has(`${a}-${b}`) && !(a.length > 2 && vocabulary.has(a) && vocabulary.has(b))
}

/** A word's live text and its place. A black bar stays in the text, so that a sentence does not close over it. */
function liveParts(word: Word): { word: Word; runs: Run[] } {
  if (!word.pieces) return { word, runs: [word] }
  const shown = word.pieces.filter(({ state, isBlackedOut }) => !state || isBlackedOut)
  const box = shown.reduce((all, piece) => union(all, piece.box), { ...word.box, ...shown[0]?.box })
  const runs = word.pieces.flatMap((piece): Run[] => (piece.isBlackedOut ? [piece, { text: BLACK_BAR }] : [piece]))
  return { word: { ...word, box, text: runs.flatMap(({ text, state }) => (state ? [] : text)).join('') }, runs }
}

/** A note mark in a font of its own comes as a word of its own. */
const isRaisedAfter = (before: Word, word: Word) =>
  word.size < RAISED.mostSize * before.size &&
  bottom(word.box) < bottom(before.box) - RAISED.leastRise * before.box.height

export function spellOut(
  words: readonly Word[],
  vocabulary: Vocabulary,
): { text: string; placed: Placed[]; asides: Aside[] } {
  let text = ''
  const placed: Placed[] = []
  const asides: Aside[] = []
  let lastAside: Aside | undefined
  for (const printed of words) {
    const { word, runs } = liveParts(printed)
    const previous = word.text ? placed.at(-1) : undefined
    let shift: Run['shift']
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
      const followsAside = lastAside?.at === text.length && /^[.,;:)](?!\d)/.test(word.text)
      if (gap < RAISED.mostGap * previous.word.box.height && isRaisedAfter(previous.word, word)) shift = 'raised'
      const isMark = shiftSign(text, word.text, shift ?? runs[0]?.shift) !== ''
      if (!touches && !isUnspaced && !followsAside && !isMark) text += ' '
    } else if (previous && isBrokenWord(previous.word.text, word.text, vocabulary)) {
      text = text.slice(0, -1)
      previous.end--
    } else if (previous && !/[\p{L}\d]-$/u.test(previous.word.text)) {
      text += separator(previous.word.text, word.text)
    }

    const start = text.length
    for (const aside of word.asides ?? []) asides.push({ ...aside, at: start })
    for (const run of runs) {
      if (!run.state) text += shiftSign(text, run.text, run.shift ?? shift) + run.text
      else if (lastAside?.state === run.state && lastAside.at >= text.length - 1) {
        lastAside.text += separator(lastAside.text, run.text) + run.text
      } else {
        lastAside = { text: run.text, state: run.state, at: text.length }
        asides.push(lastAside)
      }
    }
    if (word.text) placed.push({ start, end: text.length, word })
  }
  return { text, placed, asides }
}
