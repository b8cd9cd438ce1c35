import { LiteParse } from '@llamaindex/liteparse'
import type { Box, PageRecord } from '../../../contract/document'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { type DraftBlock, type DraftLine, numberLines } from '../../text/document/document'
import { isPaper } from '../../text/document/paper'
import { MAX_PAGES } from '../limits'
import { pageWarnings } from '../page-warnings'
import type { Read, Reading } from '../reading'
import type { Frame } from './frame'
import { Layout } from './layout'
import { pageBlocks, SIDEWAYS_OFFSET } from './page-blocks'
import { PageReader, type ReadPage, type Render } from './page-reader'
import { commentsOn } from './states/annotations'

const PAGES_PER_BATCH = 16
/** OCR is put off only in a PDF this long, and only if no more than this share of its pages are scans. */
const PUT_OFF = { leastPages: 20, mostScanned: 0.1 }

type Page = { record: PageRecord; isTorn: boolean; frame?: Frame; sideways?: Frame; wantsOcr?: ReadPage['wantsOcr'] }

function explain(error: unknown, password: string | undefined): PinciteError {
  if (error instanceof PinciteError) return error
  const reason = textOfError(error)
  if (!/password/i.test(reason)) return new PinciteError('file_corrupt', notice('pdf.damaged', { reason }))
  return new PinciteError('file_locked', password ? notice('pdf.wrongPassword') : notice('pdf.locked'))
}

/** Null if OCR was being put off, and the PDF proves to be largely a scan. */
async function readPages(
  { bytes, password, onPages, mayPutOffOcr }: Reading,
  reader: PageReader,
): Promise<{ pages: Page[]; drafts: DraftBlock[]; comments: DraftBlock[] } | null> {
  const parser = new LiteParse({
    password,
    // Its own OCR cannot replace a bad text layer or turn a page, and would download its data unasked.
    ocrEnabled: false,
    maxPages: MAX_PAGES,
    extractBlocks: true,
    emitWordBoxes: true,
    extractTextMetadata: true,
    extractFormFields: true,
    extractAnnotations: true,
    extractVectorGraphics: true,
    includeComplexity: true,
    keepHeadersFooters: true,
    extractLinks: false,
    continueOnPageError: true,
    quiet: true,
  })
  const pages: Page[] = []
  let layout: Layout | undefined
  const comments: DraftBlock[] = []
  let scanned = 0
  for await (const { result, startPage, endPage, totalPages } of parser.parseBatches(bytes, {
    batchSize: PAGES_PER_BATCH,
  })) {
    if (totalPages > MAX_PAGES)
      throw new PinciteError('file_too_large', notice('pdf.tooManyPages', { pages: totalPages, limit: MAX_PAGES }))
    layout ??= new Layout(totalPages, await reader.bookmarks())
    const withOcr = !mayPutOffOcr || totalPages < PUT_OFF.leastPages
    for (let number = startPage; number <= endPage; number++) {
      const parsed = result.pages.find(({ pageNum }) => pageNum === number)
      const read = parsed && (await reader.read(parsed, withOcr).catch(() => undefined))
      if (read?.wantsOcr === 'page' && ++scanned > PUT_OFF.mostScanned * totalPages) return null
      const record = { page: number, label: parsed?.pageLabel ?? null, read: read?.read ?? 'unreadable' }
      const { blocks, isTorn } = read ? pageBlocks(read) : { blocks: [], isTorn: false }
      layout.add(blocks)
      pages.push({ record, isTorn, frame: read?.frame, sideways: read?.sideways?.frame, wantsOcr: read?.wantsOcr })
      if (parsed) comments.push(...commentsOn(parsed))
      onPages(number, totalPages)
    }
  }
  return { pages, drafts: layout?.finish() ?? [], comments }
}

const rounded = (value: number) => Math.round(value * 100) / 100

/** Takes a line's boxes from the frame in which it was laid out back to its page. */
function placeOnPage(line: DraftLine, pages: readonly Page[]): void {
  const onItsPage = (box: Box): Box => {
    const { frame, sideways } = pages[box.page - 1] ?? {}
    const isSideways = sideways && box.y > SIDEWAYS_OFFSET / 2
    const { x, y, width, height } = isSideways
      ? sideways.toPage({ ...box, y: box.y - SIDEWAYS_OFFSET })
      : (frame?.toPage(box) ?? box)
    return { page: box.page, x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) }
  }
  line.boxes = line.boxes.map(onItsPage)
  line.cellAreas &&= line.cellAreas.map((area) => {
    if (!area) return null
    const { x, y, width, height } = onItsPage({
      page: line.page ?? 0,
      x: area[0],
      y: area[1],
      width: area[2],
      height: area[3],
    })
    return [x, y, width, height]
  })
}

/** Null if it must be read again with OCR. */
async function readWith(reader: PageReader, reading: Reading): Promise<Read | null> {
  const read = await readPages(reading, reader).catch((error) => Promise.reject(explain(error, reading.password)))
  if (!read) return null
  const { pages, drafts, comments } = read
  const records = pages.map((page) => page.record)
  if (records.every(({ read }) => read === 'empty')) throw new PinciteError('file_empty', notice('pdf.blank'))

  for (const { lines } of drafts) for (const line of lines) placeOnPage(line, pages)
  const content = numberLines([...drafts, ...comments.map((block) => ({ ...block, part: 'Comments' }))])
  const waiting = pages.flatMap(({ record, wantsOcr }) => (wantsOcr ? record.page : []))
  const torn = pages.flatMap(({ record, isTorn }) => (isTorn ? record.page : []))
  return {
    ...content,
    pages: records,
    warnings: pageWarnings(records, waiting, torn),
    picturesWaiting: waiting.length > 0,
    ...(isPaper(content) && { paper: await reader.paper() }),
  }
}

/** `render` stands in for drawing the pages, where better pictures of them are at hand. */
export async function readPdf(reading: Reading, render?: Render): Promise<Read> {
  const reader = new PageReader(reading, render)
  const read = await readWith(reader, reading).finally(() => reader.close())
  return read ?? readPdf({ ...reading, mayPutOffOcr: false }, render)
}
