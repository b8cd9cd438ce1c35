import { LiteParse, type ParsedPage } from '@llamaindex/liteparse'
import type { PageRecord } from '../../../contract/document'
import { PinciteError } from '../../../contract/errors'
import { type Document, numberLines } from '../../document/document'
import { MAX_PAGES } from '../limits'
import { alignPage } from './align'
import { markFurniture } from './furniture'
import { toDraft, vocabularyOf } from './lines'
import { joinBrokenParagraphs, splitAtBreaks } from './paragraphs'
import { recoverTableRows } from './table-rows'
import type { WordBlock } from './words'

const PAGES_PER_BATCH = 40
/** A page that is one large picture and has less text than this is a scan with, at most, a stamp on it. */
const STAMP_CHARS = 100

function howRead({ textItems, complexity }: ParsedPage): PageRecord['read'] {
  const characters = textItems.reduce((sum, item) => sum + item.text.trim().length, 0)
  if (complexity?.isGarbled || (complexity?.fullPageImage && characters < STAMP_CHARS)) return 'unreadable'
  if (characters > 0) return 'text'
  return complexity?.hasSubstantialImages || complexity?.reasons.includes('vector-text') ? 'unreadable' : 'empty'
}

/** "2, 5–7" */
function pageList(pages: readonly number[]): string {
  const runs: [number, number][] = []
  for (const page of pages) {
    const open = runs.at(-1)
    if (open?.[1] === page - 1) open[1] = page
    else runs.push([page, page])
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ')
}

function explain(error: unknown, password: string | undefined): PinciteError {
  if (error instanceof PinciteError) return error
  const reason = error instanceof Error ? error.message : String(error)
  if (!/password/i.test(reason))
    return new PinciteError('file_corrupt', `The PDF is damaged or incomplete (${reason}).`)
  return new PinciteError(
    'file_locked',
    password ? 'The password does not open this PDF.' : 'The PDF is locked with a password.',
  )
}

async function readPages(bytes: Buffer, password: string | undefined, onPages: (done: number, total: number) => void) {
  const parser = new LiteParse({
    password,
    // OCR would download its language data unasked.
    ocrEnabled: false,
    maxPages: MAX_PAGES,
    extractBlocks: true,
    emitWordBoxes: true,
    includeComplexity: true,
    keepHeadersFooters: true,
    extractLinks: false,
    continueOnPageError: true,
    quiet: true,
  })
  const pages: { record: PageRecord; blocks: WordBlock[] }[] = []
  for await (const { result, startPage, endPage, totalPages } of parser.parseBatches(bytes, {
    batchSize: PAGES_PER_BATCH,
  })) {
    if (totalPages > MAX_PAGES) {
      throw new PinciteError('file_too_large', `The PDF has ${totalPages} pages. The limit is ${MAX_PAGES}.`)
    }
    for (let number = startPage; number <= endPage; number++) {
      const page = result.pages.find(({ pageNum }) => pageNum === number)
      pages.push({
        record: { page: number, label: page?.pageLabel ?? null, read: page ? howRead(page) : 'unreadable' },
        blocks: page ? alignPage(page) : [],
      })
    }
    onPages(endPage, totalPages)
  }
  return pages
}

export async function readPdf(
  bytes: Buffer,
  password: string | undefined,
  onPages: (done: number, total: number) => void,
): Promise<Document> {
  const pages = await readPages(bytes, password, onPages).catch((error) => {
    throw explain(error, password)
  })
  const laidOut = markFurniture(pages.map((page) => page.blocks))
    .flatMap(recoverTableRows)
    .flatMap(splitAtBreaks)
  const blocks = joinBrokenParagraphs(laidOut)
  const vocabulary = vocabularyOf(blocks)
  const records = pages.map((page) => page.record)
  if (records.every(({ read }) => read === 'empty'))
    throw new PinciteError('file_empty', 'Every page of the PDF is blank.')
  const unread = records.filter(({ read }) => read === 'unreadable').map(({ page }) => page)
  const which = unread.length === 1 ? `Page ${unread[0]} is` : `Pages ${pageList(unread)} are`
  return {
    ...numberLines(blocks.map((block) => toDraft(block, vocabulary))),
    format: 'pdf',
    pages: records,
    encoding: null,
    warnings: unread.length > 0 ? [`${which} scanned, a picture or damaged. Answers may miss what is there.`] : [],
  }
}
