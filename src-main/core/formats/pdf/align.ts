import type { LayoutBlock, ParsedPage, Rect } from '@llamaindex/liteparse'
import { asLeftToRight } from './characters'
import {
  bottom,
  boundsOf,
  middle,
  onSameRow,
  right,
  rowsOf,
  type Word,
  type WordBlock,
  wordsIn,
  wordsOf,
} from './words'

// liteparse gives blocks with text, and words with boxes, but no link between them. This file makes the link.

const LOOK_AHEAD_WORDS = 12
const MARGIN_POINTS = 3

/** A block's text differs from its words in spacing, Markdown emphasis and line-end hyphens. */
const keyOf = (text: string) =>
  /^[a-z\d,.$%()]+$/i.test(text)
    ? text
    : asLeftToRight(text)
        .normalize('NFKC')
        .replace(/[\s*_`~\\\p{Pd}\p{Cc}\p{Cf}\p{Co}\ufffe]/gu, '')

function contains(area: Rect | undefined, { box }: Word): boolean {
  if (!area) return true
  const x = box.x + box.width / 2
  const y = middle(box)
  const m = MARGIN_POINTS
  return x >= area.x - m && x <= right(area) + m && y >= area.y - m && y <= bottom(area) + m
}

/** The words of a page that no block has taken yet. */
class WordPool {
  readonly #words: Word[]
  readonly #keys: string[]
  readonly #taken: boolean[]
  readonly #byInitial: Map<string, number[]>

  constructor(words: Word[]) {
    this.#words = words
    this.#keys = words.map((word) => keyOf(word.text))
    this.#taken = words.map(() => false)
    this.#byInitial = Map.groupBy(words.keys(), (i) => this.#keys[i]?.charAt(0) ?? '')
  }

  /** Takes the words that spell `text`, in its order, preferring those inside `area`. */
  take(text: string, area: Rect | undefined): Word[] {
    const key = keyOf(text)
    if (!key) return text.trim() && area ? this.#takeMarks((word) => contains(area, word)) : []
    const found: Word[] = []
    for (let at = 0; at < key.length; ) {
      const next = this.#best(key, at, area, found.at(-1))
      const word = this.#words[next]
      if (!word) {
        at++
        continue
      }
      for (const i of this.#withMarks(next)) {
        this.#taken[i] = true
        found.push(this.#words[i] ?? word)
      }
      at += this.#keys[next]?.length ?? 1
    }
    return found
  }

  rest(): Word[] {
    return this.#words.filter((_, i) => !this.#taken[i])
  }

  #takeMarks(isWanted: (word: Word) => boolean): Word[] {
    const marks = (this.#byInitial.get('') ?? []).filter((i) => !this.#taken[i] && isWanted(this.#words[i] as Word))
    for (const i of marks) this.#taken[i] = true
    return marks.flatMap((i) => this.#words[i] ?? [])
  }

  /** A dash or a star has no key, so it goes with the word beside it. */
  #withMarks(index: number): number[] {
    const isMark = (i: number) =>
      this.#keys[i] === '' && !this.#taken[i] && this.#words[i]?.run === this.#words[index]?.run
    let first = index
    let last = index
    while (isMark(first - 1)) first--
    while (isMark(last + 1)) last++
    return first === last ? [index] : Array.from({ length: last - first + 1 }, (_, i) => first + i)
  }

  /** How many characters from `at` are spelled by this word and those after it. In loose text, each word is a run. */
  #reach(index: number, key: string, at: number): number {
    let end = at
    for (let i = index; i < Math.min(index + LOOK_AHEAD_WORDS, this.#words.length); i++) {
      const next = this.#keys[i] ?? ''
      if (this.#taken[i] || !key.startsWith(next, end)) break
      end += next.length
    }
    return end - at
  }

  #best(key: string, at: number, area: Rect | undefined, previous: Word | undefined): number {
    let best = { index: -1, score: Number.NEGATIVE_INFINITY }
    for (const index of this.#byInitial.get(key.charAt(at)) ?? []) {
      const word = this.#words[index]
      if (!word || this.#taken[index] || !key.startsWith(this.#keys[index] ?? '', at)) continue
      const inside = contains(area, word)
      const isNext = previous && this.#words[index - 1] === previous
      if (isNext && (previous.run === word.run || (inside && onSameRow(previous.box, word.box)))) return index
      const reach = this.#reach(index, key, at)
      const from = previous?.box ?? area ?? word.box
      const ahead = previous && onSameRow(previous.box, word.box) ? word.box.x - from.x : null
      const distance = ahead !== null && ahead >= 0 ? ahead / 1000 : Math.abs(word.box.y - from.y) + word.box.x / 1000
      // Outside the block's box, only a long match is more than chance.
      if (!inside && reach < Math.min(8, key.length) && ahead === null) continue
      const score = (inside ? 1000 : 0) + 20 * Math.min(reach, 60) - distance
      if (score > best.score) best = { index, score }
    }
    return best.index
  }
}

function alignBlock(block: LayoutBlock, pool: WordPool): WordBlock {
  if (block.kind === 'table') {
    const rows = [...(block.header?.length ? [block.header] : []), ...(block.rows ?? [])]
      .map((row) => row.map((cell) => pool.take(cell.text, cell.bbox ?? block.bbox)))
      .filter((row) => row.some((cell) => cell.length > 0))
    return { kind: 'table', hasHeader: Boolean(block.header?.length), rows }
  }
  const text = [block.marker, block.text, ...(block.lines ?? [])].join(' ')
  const words = pool.take(text, block.bbox)
  if (block.kind === 'heading') return { kind: 'heading', level: block.level ?? 1, words }
  if (block.kind === 'list_item') return { kind: 'item', level: (block.level ?? 0) + 1, words }
  return { kind: block.kind === 'code' ? 'code' : 'paragraph', words }
}

/** Puts a stray word beside its neighbour on the same row. False if it has none. */
function rejoin(stray: Word, groups: readonly Word[][]): boolean {
  let nearest: { group: Word[]; at: number; gap: number } | null = null
  for (const group of groups) {
    for (const [i, word] of group.entries()) {
      if (!onSameRow(word.box, stray.box)) continue
      const follows = stray.box.x >= word.box.x
      const gap = follows ? stray.box.x - right(word.box) : word.box.x - right(stray.box)
      if (gap < 1.5 * word.box.height && (!nearest || gap < nearest.gap))
        nearest = { group, at: follows ? i + 1 : i, gap }
    }
  }
  nearest?.group.splice(nearest.at, 0, stray)
  return nearest !== null
}

/** A page's blocks in reading order. Every word of the page is in exactly one of them. */
export function alignPage(page: ParsedPage): WordBlock[] {
  const pool = new WordPool(wordsOf(page))
  const blocks = (page.blocks ?? [])
    .map((block) => alignBlock(block, pool))
    .filter((block) => wordsIn(block).length > 0)
  const groups = blocks.flatMap((block) => (block.kind === 'table' ? block.rows.flat() : [block.words]))
  for (const words of rowsOf(pool.rest().filter((word) => !rejoin(word, groups)))) {
    const top = boundsOf(words)?.y ?? 0
    const above = blocks.findLastIndex((block) => (wordsIn(block)[0]?.box.y ?? 0) <= top)
    blocks.splice(above + 1, 0, { kind: 'paragraph', words })
  }
  return blocks
}
