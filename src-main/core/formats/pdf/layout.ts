import type { DraftBlock } from '../../text/document/document'
import { type Bookmark, withBookmarks } from './bookmarks'
import { reviewCode } from './code'
import { reviewFormulas } from './formulas'
import { markFurniture } from './furniture'
import { settleLevels } from './heading-levels'
import { reviewHeadings } from './headings'
import { toDraft } from './lines'
import { joinBrokenParagraphs, MAX_BLOCKS_BETWEEN, splitAtBreaks } from './paragraphs'
import { vocabularyOf } from './spell-out'
import { carryHeadersOver } from './tables/continued'
import { mendTables } from './tables/split-tables'
import { recoverTableRows } from './tables/table-rows'
import { typeOf } from './type'
import { type WordBlock, wordsIn } from './words'

/** Words with their boxes take ten times the memory of the lines made from them, so no more pages are held. */
const MOST_PAGES_HELD = 500

/** A running header is text like any other where it first stands. It waits until now, so as not to break a paragraph. */
const keptOnce = (block: WordBlock): WordBlock =>
  block.kind === 'furniture' && block.isNew ? { kind: 'paragraph', words: block.words } : block

/** Turns the words of a PDF's pages into blocks of lines, judging each page by the pages around it. */
export class Layout {
  readonly #pagesAtOnce: number
  readonly #bookmarks: readonly Bookmark[]
  readonly #drafts: DraftBlock[] = []
  readonly #vocabulary = new Set<string>()
  readonly #runningTexts = new Set<string>()
  #pages: WordBlock[][] = []
  /** The last blocks so far, one of which the next page may continue. */
  #open: WordBlock[] = []

  constructor(pageCount: number, bookmarks: readonly Bookmark[], mostHeld = MOST_PAGES_HELD) {
    this.#bookmarks = bookmarks
    // Equal parts, so that the last has enough pages to show its running headers.
    this.#pagesAtOnce = Math.ceil(pageCount / Math.ceil(pageCount / mostHeld))
  }

  add(page: WordBlock[]): void {
    if (this.#pages.length === this.#pagesAtOnce) this.#layOut(MAX_BLOCKS_BETWEEN)
    this.#pages.push(page)
  }

  finish(): DraftBlock[] {
    this.#layOut(0)
    return this.#drafts
  }

  #withBookmarks(page: WordBlock[]): WordBlock[] {
    const number = page.slice(0, 1).flatMap(wordsIn)[0]?.box.page
    // The title is above all that is bookmarked, unless it has the one outermost bookmark.
    const outermost = this.#bookmarks.filter(({ level }) => level === 1)
    return withBookmarks(
      page,
      this.#bookmarks.filter((bookmark) => bookmark.page === number),
      Number(outermost.length > 1),
    )
  }

  #layOut(leftOpen: number): void {
    const body = typeOf(this.#pages.flatMap((blocks) => blocks.flatMap(wordsIn)))
    const mended = markFurniture(this.#pages, this.#runningTexts).map((page) =>
      mendTables(recoverTableRows(reviewFormulas(reviewCode(page, body)))).flatMap(splitAtBreaks),
    )
    const headed = reviewHeadings(mended, body).flatMap((page) => this.#withBookmarks(page))
    settleLevels(headed)
    const blocks = joinBrokenParagraphs(headed, this.#open)
    carryHeadersOver(blocks)
    for (const word of vocabularyOf(blocks)) this.#vocabulary.add(word)
    this.#pages = []
    this.#open = blocks.splice(Math.max(0, blocks.length - leftOpen))
    for (const block of blocks) this.#drafts.push(toDraft(keptOnce(block), this.#vocabulary))
  }
}
