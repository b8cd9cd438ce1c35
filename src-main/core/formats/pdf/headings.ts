import { partHeadings } from './merged-headings'
import { BOLD, CAPTION, MATHEMATICS, type Type, typeOf } from './type'
import { bottom, boundsOf, right, rowsOf, TOP_MARGIN, type Word, type WordBlock, wordsIn } from './words'

// liteparse takes a paragraph with a formula in it for a heading, and misses headings at the size of the text.
// Its verdicts are reviewed here against the type of the whole document.

const LARGER = 1.15
const MAX = { rows: 3, chars: 160, promotedChars: 90 }

/** In ems. */
const RUN_IN_GAP = { least: 0.8, most: 1.6 }
const RUN_IN_LEVEL = 4
const RUNNING_SIZE = 1.4
const DISPLAY_SIZE = 1.6
const NUMBER = /^(?:[IVX]{1,5}|\d{1,2}(?:\.\d{1,2})*)\.?$/
const CAPITALS_AFTER_NUMBER = /^(?:[IVX]{1,5}|\d{1,2})\.? [\p{Lu} ,&-]{5,}$/u
const SET_TITLE =
  /^(?:(?:table of )?contents|abstract|introduction|conclusions?|references|bibliography|acknowledge?ments?|摘要|参考文献)$/i
const RUN_IN_ABSTRACT = /^abstract[.:—–-]*$/i

type Prose = Extract<WordBlock, { words: Word[] }>

const textOf = (words: readonly Word[]) => words.map(({ text }) => text).join(' ')

const isSame = (a: Type, b: Type) => a.font === b.font && Math.abs(a.size - b.size) < 0.1 * a.size

function standsOut(row: readonly Word[], body: Type): boolean {
  const { font, size } = typeOf(row)
  const isBold = !BOLD.test(body.font) && row.every((word) => BOLD.test(word.font) || !/\p{L}/u.test(word.text))
  return !MATHEMATICS.test(font) && (size >= LARGER * body.size || (isBold && size > 0.9 * body.size))
}

function readsAsTitle(words: readonly Word[], maxChars: number): boolean {
  const text = textOf(words)
  const isSentence =
    /[,;，；、]$/.test(text) ||
    (/[.。]$/.test(text) && words.length > 7) ||
    /\p{Ll}{3}\. \p{Lu}\p{Ll}+ \p{Ll}/u.test(text)
  const isWords =
    3 * (text.match(/\p{L}{2,}/gu)?.join('').length ?? 0) > text.length &&
    !/[=@]/.test(text) &&
    /\p{L}{3}|\p{Lo}/u.test(text)
  return (
    text.length <= maxChars &&
    isWords &&
    !isSentence &&
    (!/^\p{Ll}+ /u.test(text) || words.length < 4) &&
    !CAPTION.test(text)
  )
}

/** How many words open a row in bold, with a wider space after them than a row has. */
function runInLength(row: readonly Word[], body: Type): number {
  const count = row.findIndex(({ font }) => !BOLD.test(font))
  const last = row[count - 1]
  const next = row[count]
  if (!last || !next || BOLD.test(body.font) || row.length - count < 3 || /:$/.test(last.text)) return 0
  const gap = next.box.x - right(last.box)
  const isSetOff = gap > RUN_IN_GAP.least * last.size && gap < RUN_IN_GAP.most * last.size
  const title = row.slice(0, count)
  const isTitle = /\p{L}{3}/u.test(textOf(title)) && count <= 8 && !CAPTION.test(textOf(title))
  return isSetOff && isTitle ? count : 0
}

/** A block's heading, if it opens with one, and the rest. */
function review(block: Prose, next: WordBlock | undefined, body: Type, mayPromote: boolean): WordBlock[] {
  const divided = (count: number, level = block.kind === 'heading' ? block.level : 2): WordBlock[] => {
    const rest = block.words.slice(count)
    return [
      { kind: 'heading', level, words: block.words.slice(0, count) },
      ...(rest.length > 0 ? [{ kind: 'paragraph' as const, words: rest }] : []),
    ]
  }
  const rows = rowsOf(block.words)
  const [first = []] = rows
  const opening = textOf(first)
  if (RUN_IN_ABSTRACT.test(first[0]?.text ?? '') && /[^\p{L}]$/u.test(first[0]?.text ?? '')) return divided(1)
  if (
    (SET_TITLE.test(opening) && rows.length === 1 && (mayPromote || block.kind === 'heading')) ||
    (mayPromote && CAPITALS_AFTER_NUMBER.test(opening))
  )
    return divided(first.length)

  const runIn = mayPromote && block.kind === 'paragraph' ? runInLength(first, body) : 0
  if (runIn > 0) return divided(runIn, RUN_IN_LEVEL)

  const type = typeOf(first)
  const change = rows.findIndex((row) => !isSame(typeOf(row), type) && !standsOut(row, body))
  const leading = change < 0 ? rows : rows.slice(0, change)
  const words = leading.flat()
  const isOut = leading.every((row) => standsOut(row, body))
  const isRunning = (first[0]?.box.y ?? 0) < TOP_MARGIN && type.size < RUNNING_SIZE * body.size
  const after = block.words[words.length] ?? (next && next.kind !== 'table' ? next.words[0] : undefined)
  const isDisplay = type.size >= DISPLAY_SIZE * body.size
  const runsOn = !isDisplay && after !== undefined && /^\p{Ll}+,?$/u.test(after.text) && words.length > 4
  const couldBe =
    !runsOn &&
    leading.length <= MAX.rows &&
    !isRunning &&
    words.every((word) => word.upright) &&
    !MATHEMATICS.test(type.font)
  if (block.kind === 'heading') {
    const isSetApart =
      isOut ||
      !isSame(type, body) ||
      (NUMBER.test(first[0]?.text ?? '') && !/[,:]/.test(opening) && words.length < 9) ||
      !/\p{Ll}/u.test(opening)
    return couldBe &&
      isSetApart &&
      (readsAsTitle(words, MAX.chars) ||
        (isDisplay && words.length > 3 && textOf(words).length <= MAX.chars && !CAPTION.test(opening)))
      ? divided(words.length)
      : [{ kind: 'paragraph', words: block.words }]
  }
  const isTitle =
    readsAsTitle(words, MAX.promotedChars) && !/[.:]$/.test(textOf(words)) && /\p{L}{3}.*\p{L}{2}/u.test(opening)
  return mayPromote &&
    next &&
    (first[0]?.box.y ?? 0) > TOP_MARGIN &&
    block.kind === 'paragraph' &&
    couldBe &&
    isOut &&
    isTitle &&
    type.font !== 'OCR'
    ? divided(words.length)
    : [block]
}

/** A chapter's number above its title belongs to it, and so does a title's second row. */
function joinPieces(blocks: readonly WordBlock[], body: Type): WordBlock[] {
  const joined: WordBlock[] = []
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      joined.push(block)
      continue
    }
    const above = wordsIn(joined.at(-1) ?? { kind: 'paragraph', words: [] })
    const box = boundsOf(above)
    const own = boundsOf(wordsIn(block))
    const upper = typeOf(above)
    const lower = typeOf(wordsIn(block))
    const isNear =
      box && own && Math.abs(own.y - bottom(box)) < 0.7 * upper.size && own.x < right(box) && box.x < right(own)
    const isLabel = NUMBER.test(textOf(above)) && upper.size >= LARGER * body.size
    const isFirstRow =
      joined.at(-1)?.kind === 'heading' && isSame(upper, lower) && !NUMBER.test(wordsIn(block)[0]?.text ?? '')
    if (isNear && (isLabel || isFirstRow)) joined.splice(-1, 1, { ...block, words: [...above, ...block.words] })
    else joined.push(block)
  }
  return joined
}

export function reviewHeadings(pages: readonly WordBlock[][], body: Type): WordBlock[][] {
  return pages.map(partHeadings).map((blocks) => {
    // The entries of a table of contents look like the headings that they point to. Filings link to it on every page.
    const isContents = blocks
      .slice(0, 3)
      .some((block) => block.kind !== 'furniture' && /^(?:table of )?contents$|^目录$/i.test(textOf(wordsIn(block))))
    const reviewed = blocks.flatMap((block, i) =>
      block.kind === 'table' || block.kind === 'furniture' || block.kind === 'code'
        ? block
        : review(block, blocks[i + 1], body, !isContents || i < 2),
    )
    return joinPieces(reviewed, body)
  })
}
