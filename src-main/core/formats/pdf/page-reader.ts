import { LiteParse, type ParsedPage } from '@llamaindex/liteparse'
import type { PDFDocumentProxy } from 'pdfjs-dist'
import type { PageRecord, Paper } from '../../../contract/document'
import type { Recogniser } from '../ocr/recognise'
import type { Reading } from '../reading'
import { type Bookmark, bookmarksOf } from './bookmarks'
import { largeFigures, withFigureText } from './figures'
import { readPaper } from './first-page'
import { type FramedPage, graphicsOf, layOutItems, turned } from './frame'
import { scannedPage } from './scanned-page'
import { openWithPdfJs, secondOpinion } from './second-opinion'
import { sidewaysPart } from './sideways'
import { textAsSeen } from './states/page-text'
import { RaisedMarkSigns } from './states/suspects'
import { watermarksAmong } from './states/watermarks'
import {
  hasOversizedRows,
  holdsRightToLeft,
  isGarbage,
  isPoorlyRecognised,
  lengthOf,
  mayBeVertical,
  mayHideText,
  textOf,
} from './text-layer'

const OCR = { dpi: 300, maxPixels: 12e6 }
/** OCR is recorded for a page only if it adds this much to the page's own text. */
const WORTH_ADDING = { share: 0.5, characters: 10 }
const TRUSTED_CONFIDENCE = 75

/** `sideways` is a part of the page that has a frame of its own. */
type OwnText = FramedPage & { sideways?: FramedPage }
/** `wantsOcr` says what a reading without OCR has left out. */
export type ReadPage = OwnText & Pick<PageRecord, 'read'> & { wantsOcr?: 'figures' | 'page'; watermarks?: string[] }
/** A page as a picture. */
export type Render = (page: ParsedPage) => Promise<{ imageBuffer: Buffer; width: number }>

const withoutText = (page: ParsedPage, read: PageRecord['read']): ReadPage => ({
  page: { ...page, textItems: [], blocks: [] },
  frame: turned(page, 0),
  read,
})

/** Judges each page of one PDF on its own, and reads it in the cheapest way that is sound. */
export class PageReader {
  readonly #reading: Reading
  readonly #render: Render
  readonly #signs = new RaisedMarkSigns()
  #pdf: Promise<PDFDocumentProxy> | undefined
  #recogniser: Promise<Recogniser> | undefined

  constructor(reading: Reading, render?: Render) {
    this.#reading = reading
    this.#render = render ?? ((page) => this.#screenshot(page))
  }

  async read(parsed: ParsedPage, withOcr: boolean): Promise<ReadPage> {
    const marks = watermarksAmong(parsed.textItems)
    const source = { ...parsed, textItems: parsed.textItems.filter((item) => !marks.has(item)) }
    const read = await this.#readUnmarked(source, withOcr, marks.size > 0)
    return { ...read, watermarks: [...new Set([...marks].map(({ text }) => text.trim()))] }
  }

  /** Most files have none, and can be seen to without opening them a second time. */
  async bookmarks(): Promise<Bookmark[]> {
    const mayHaveAny = ['/Outlines', '/ObjStm'].some((sign) => this.#reading.bytes.includes(sign))
    return mayHaveAny
      ? this.#withPdfJs()
          .then(bookmarksOf)
          .catch(() => [])
      : []
  }

  paper(): Promise<Paper | undefined> {
    return this.#withPdfJs()
      .then(readPaper)
      .catch(() => undefined)
  }

  /** pdf.js's view of the file, which is opened only once it is needed. */
  readonly #withPdfJs = (): Promise<PDFDocumentProxy> => {
    this.#pdf ??= openWithPdfJs(this.#reading.bytes, this.#reading.password)
    return this.#pdf
  }

  async #readUnmarked(source: ParsedPage, withOcr: boolean, wasMarked: boolean): Promise<ReadPage> {
    const own = await this.#ownText(source, wasMarked)
    const isPoor = own !== null && isPoorlyRecognised(own.page)
    if (own?.sideways) return { ...own, read: 'text' }
    if (own && !isPoor && !mayHideText(own.page)) return this.#withFigures(own, source, withOcr)
    if (!withOcr) return { ...(own ? { ...own, read: 'text' } : withoutText(source, 'empty')), wantsOcr: 'page' }

    const length = own ? lengthOf(own.page.textItems) : 0
    const { imageBuffer, width } = await this.#render(source)
    const recognised = await (await this.#ocr()).read(imageBuffer)
    if (typeof recognised === 'string') {
      const isScan = source.complexity?.fullPageImage || source.complexity?.hasSubstantialImages
      const isLost =
        recognised === 'illegible' &&
        (!own || (length < 20 && Boolean(isScan || source.complexity?.reasons.includes('vector-text'))))
      if (own && length > 0) return { ...own, read: isLost ? 'unreadable' : 'text' }
      return withoutText(source, isLost ? 'unreadable' : 'empty')
    }
    const scanned = scannedPage(source, recognised, width, own && !isPoor ? source.textItems : [])
    const gained = lengthOf(scanned.page.textItems) - length
    const isBetter = isPoor
      ? recognised.confidence >= TRUSTED_CONFIDENCE && gained > -0.2 * length
      : length === 0 || gained >= Math.max(WORTH_ADDING.characters, WORTH_ADDING.share * length)
    return isBetter || !own ? { ...scanned, read: 'ocr' } : { ...own, read: 'text' }
  }

  async close(): Promise<void> {
    await (await this.#pdf?.catch(() => null))?.loadingTask.destroy()
  }

  #ocr(): Promise<Recogniser> {
    this.#recogniser ??= import('../ocr/recognise').then(({ Recogniser }) => new Recogniser(this.#reading.ocrFolders))
    return this.#recogniser
  }

  /** A page of text may also hold a table or a clause as a picture. */
  async #withFigures(own: FramedPage, source: ParsedPage, withOcr: boolean): Promise<ReadPage> {
    const figures =
      own.page.width === source.width && !holdsRightToLeft(source)
        ? largeFigures({ ...source, textItems: own.page.textItems })
        : []
    if (figures.length === 0) return { ...own, read: 'text' }
    if (!withOcr) return { ...own, read: 'text', wantsOcr: 'figures' }
    const { imageBuffer, width } = await this.#render(source)
    const scale = width / source.width
    let { page } = own
    for (const area of figures) {
      const recognised = await (await this.#ocr()).glance(
        imageBuffer,
        {
          left: area.x * scale,
          top: area.y * scale,
          width: area.width * scale,
          height: area.height * scale,
        },
        textOf(page.textItems),
      )
      if (recognised) page = withFigureText(page, area, recognised, scale)
    }
    return { ...own, page, read: page === own.page ? 'text' : 'ocr' }
  }

  /** The text that the page itself holds, or null if that is garbage. */
  async #ownText(source: ParsedPage, wasMarked: boolean): Promise<OwnText | null> {
    const isBroken = source.complexity?.isGarbled || isGarbage(source.textItems)
    const isWrong = isBroken || holdsRightToLeft(source)
    const isMeasuredBadly = hasOversizedRows(source)
    if (isWrong || isMeasuredBadly || mayBeVertical(source)) {
      const other = await this.#withPdfJs()
        .then((pdf) => secondOpinion(pdf, source))
        .catch(() => null)
      const isSound =
        other && !isGarbage(other.page.textItems) && lengthOf(other.page.textItems) > lengthOf(source.textItems) / 2
      if (isSound && (isWrong || isMeasuredBadly || other.isVertical)) return other
      if (isWrong) return null
    }
    const { items, findings } = await textAsSeen(source, this.#signs, this.#withPdfJs)
    const frame = turned(source, 0)
    const sideways = sidewaysPart(source, items)
    if (sideways) return { ...layOutItems(source, frame, sideways.rest), findings, sideways: sideways.part }
    if (items === source.textItems && !wasMarked) return { page: source, frame, findings }
    const { page } = layOutItems(source, frame, items, graphicsOf(source))
    const figures = source.blocks?.filter(({ kind }) => kind === 'figure') ?? []
    return { page: { ...page, blocks: [...(page.blocks ?? []), ...figures] }, frame, findings }
  }

  async #screenshot({ pageNum, width, height }: ParsedPage) {
    const { bytes, password } = this.#reading
    const dpi = Math.floor(Math.min(OCR.dpi, 72 * Math.sqrt(OCR.maxPixels / (width * height))))
    const [shot] = await new LiteParse({ password, dpi, ocrEnabled: false, quiet: true }).screenshot(bytes, [pageNum])
    if (!shot) throw new Error(`Page ${pageNum} cannot be drawn`)
    return shot
  }
}
