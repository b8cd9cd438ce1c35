import type { DraftBlock } from '../../text/document/document'
import { markFurniture } from './furniture'
import { reviewHeadings } from './headings'
import { toDraft, vocabularyOf } from './lines'
import { joinBrokenParagraphs, MAX_BLOCKS_BETWEEN, splitAtBreaks } from './paragraphs'
import { mendTables } from './split-tables'
import { recoverTableRows } from './table-rows'
import type { WordBlock } from './words'

/** Words with their boxes take ten times the memory of the lines made from them, so no more pages are held. */
const MOST_PAGES_HELD = 500

/** A running header is text like any other where it first stands. It waits until now, so as not to break a paragraph. */
const keptOnce = (block: WordBlock): WordBlock =>
  block.kind === 'furniture' && block.isNew ? { kind: 'paragraph', words: block.words } : block

/** Turns the words of a PDF's pages into blocks of lines, judging each page by the pages around it. */
export class Layout {
  readonly #pagesAtOnce: number
  readonly #drafts: DraftBlock[] = []
  readonly #vocabulary = new Set<string>()
  readonly #runningTexts = new Set<string>()
  #pages: WordBlock[][] = []
  /** The last blocks so far, one of which the next page may continue. */
  #open: WordBlock[] = []

  constructor(pageCount: number, mostHeld = MOST_PAGES_HELD) {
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

  #layOut(leftOpen: number): void {
    const pages = markFurniture(this.#pages, this.#runningTexts).map((page) =>
      mendTables(recoverTableRows(page)).flatMap(splitAtBreaks),
    )
    const blocks = joinBrokenParagraphs(reviewHeadings(pages).flat(), this.#open)
    for (const word of vocabularyOf(blocks)) this.#vocabulary.add(word)
    this.#pages = []
    this.#open = blocks.splice(Math.max(0, blocks.length - leftOpen))
    for (const block of blocks) this.#drafts.push(toDraft(keptOnce(block), this.#vocabulary))
  }
}
