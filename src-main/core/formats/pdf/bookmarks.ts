import type { PDFDocumentProxy } from 'pdfjs-dist'
import { squeeze } from '../../text/language/fold'
import { rowsOf, type Word, type WordBlock } from './words'

export type Bookmark = { title: string; level: number; page: number }

type Entry = { title: string; dest: unknown; items: Entry[] }

const MOST_BOOKMARKS = 5000
/** A bookmark often leaves out the number of its heading. */
const NUMBER_WORD = /^(?:(?:\d{1,3}|[A-Z]|[IVX]{1,5})(?:\.\d{1,3})*[.:]?|appendix|chapter|section|part)$/i

export async function bookmarksOf(pdf: PDFDocumentProxy): Promise<Bookmark[]> {
  const flat = (entries: readonly Entry[], level: number): (Entry & { level: number })[] =>
    entries.flatMap((entry) => [{ ...entry, level }, ...flat(entry.items, level + 1)])
  const bookmarks: Bookmark[] = []
  for (const { title, dest, level } of flat((await pdf.getOutline()) ?? [], 1).slice(0, MOST_BOOKMARKS)) {
    const [target] = ((typeof dest === 'string' ? await pdf.getDestination(dest) : dest) ?? []) as unknown[]
    const index =
      typeof target === 'object' && target ? await pdf.getPageIndex(target as never).catch(() => null) : target
    if (typeof index === 'number' && squeeze(title)) bookmarks.push({ title, level, page: index + 1 })
  }
  return bookmarks
}

/** How many words from the start of `words` are the title, if they end a row or are set apart from what follows. */
function titleLength(words: readonly Word[], title: string): number {
  const wanted = squeeze(title)
  for (const skipped of [0, 1, 2]) {
    if (!words.slice(0, skipped).every(({ text }) => NUMBER_WORD.test(text))) break
    let spelled = ''
    let count = skipped
    while (count < words.length && spelled.length < wanted.length && wanted.startsWith(spelled))
      spelled += squeeze(words[count++]?.text ?? '')
    const last = words[count - 1]
    const next = words[count]
    if (spelled === wanted && last && (!next || next.font !== last.font || rowsOf([last, next]).length > 1))
      return count
  }
  return 0
}

/** A heading whose number stands far from its words can be taken for the first row of a table. */
const openingOf = (block: WordBlock) => (block.kind === 'table' ? (block.rows[0]?.flat() ?? []) : block.words)

function restOf(block: WordBlock, taken: number): WordBlock[] {
  const words = openingOf(block).slice(taken)
  if (block.kind !== 'table') return words.length > 0 ? [{ ...block, words }] : []
  const rows = block.rows.slice(1)
  return [
    ...(words.length > 0 ? [{ kind: 'paragraph' as const, words }] : []),
    ...(rows.length > 0 ? [{ kind: 'table' as const, hasHeader: false, rows }] : []),
  ]
}

/** Makes a heading of the text that each of a page's bookmarks names, at the bookmark's level. */
export function withBookmarks(
  page: readonly WordBlock[],
  bookmarks: readonly Bookmark[],
  outerLevels: number,
): WordBlock[] {
  const blocks = [...page]
  let from = 0
  for (const { title, level } of bookmarks) {
    const lengthIn = (block: WordBlock, i: number) =>
      i >= from && block.kind !== 'furniture' ? titleLength(openingOf(block), title) : 0
    const amongHeadings = blocks.findIndex((block, i) => block.kind === 'heading' && lengthIn(block, i) > 0)
    const at = amongHeadings >= 0 ? amongHeadings : blocks.findIndex((block, i) => lengthIn(block, i) > 0)
    const block = blocks[at]
    if (!block) continue
    const length = lengthIn(block, at)
    const heading: WordBlock = {
      kind: 'heading',
      level: level + outerLevels,
      words: openingOf(block).slice(0, length),
      isBookmarked: true,
    }
    blocks.splice(at, 1, heading, ...restOf(block, length))
    from = at + 1
  }
  return blocks
}
