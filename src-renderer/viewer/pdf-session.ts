import * as pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs'
import {
  EventBus,
  PDFFindController,
  PDFLinkService,
  PDFViewer,
  ScrollMode,
} from 'pdfjs-dist/legacy/web/pdf_viewer.mjs'
import { reasonOf } from '../../src-main/contract/errors'
import type { Notice } from '../../src-main/contract/notice'
import 'pdfjs-dist/legacy/web/pdf_viewer.css'
import type { DocumentView } from '../../src-main/contract/document'
import type { Place } from '../../src-main/contract/shell'
import type { Find, Matches } from './FindBar'
import type { Entry } from './Outline'
import { bookmarksOf } from './pdf-bookmarks'
import { isLong, openPdf } from './pdf-files'
import { type DrawnBox, PdfHighlights } from './pdf-highlights'
import type { Target, Zoom } from './store'

const MAX_CANVAS_PIXELS = 2 ** 25
const THUMBNAIL_PIXELS = 220
/** How far down the view a cited line is put. */
const READING_HEIGHT = 0.35
const SHOW_ALL_AFTER_MS = 200

type Layer = 'notes' | 'cited' | 'found'

export type PdfState = {
  page: number
  pageCount: number
  scale: number
  matches: Matches
  /** The file's own bookmarks. */
  bookmarks: Entry[]
  /** Set while the file waits for its password. */
  unlock: ((password: string) => void) | null
  wasWrong: boolean
  error: Notice | null
}

/** One PDF in pdf.js's viewer. Nothing in the file can run, link out or be edited. */
export class PdfSession {
  readonly #bus = new EventBus()
  readonly #closing = new AbortController()
  readonly #viewer: PDFViewer
  readonly #layers: Record<Layer, PdfHighlights>
  readonly #ready = Promise.withResolvers<void>()
  #hasArrived = false

  constructor(
    container: HTMLDivElement,
    { docId, outline }: DocumentView,
    onChange: (change: Partial<PdfState>) => void,
    onPlace: (place: Place) => void,
  ) {
    const eventBus = this.#bus
    const linkService = new PDFLinkService({ eventBus })
    linkService.externalLinkEnabled = false
    const options = {
      container,
      eventBus,
      linkService,
      findController: new PDFFindController({ eventBus, linkService }),
      annotationMode: pdfjs.AnnotationMode.ENABLE,
      annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE,
      enableAutoLinking: false,
      maxCanvasPixels: MAX_CANVAS_PIXELS,
      abortSignal: this.#closing.signal,
    }
    this.#viewer = new PDFViewer(options)
    const layer = () => new PdfHighlights(this.#viewer, eventBus)
    this.#layers = { notes: layer(), cited: layer(), found: layer() }
    linkService.setViewer(this.#viewer)

    eventBus.on('pagesinit', () => {
      this.zoom('page-width')
      onChange({ pageCount: this.#viewer.pagesCount, unlock: null })
      this.#ready.resolve()
    })
    eventBus.on('updateviewarea', () => this.#hasArrived && onPlace(this.#place()))
    eventBus.on('pagechanging', ({ pageNumber }: { pageNumber: number }) => onChange({ page: pageNumber }))
    eventBus.on('scalechanging', ({ scale }: { scale: number }) => onChange({ scale }))
    for (const name of ['updatefindmatchescount', 'updatefindcontrolstate']) {
      eventBus.on(name, ({ matchesCount }: { matchesCount: PdfState['matches'] }) =>
        onChange({ matches: matchesCount }),
      )
    }
    const resizing = new ResizeObserver(() => {
      const fit = this.#viewer.currentScaleValue
      if (fit === 'page-width' || fit === 'page-fit') this.zoom(fit)
    })
    resizing.observe(container)
    this.#closing.signal.addEventListener('abort', () => resizing.disconnect())

    openPdf(docId, this.#closing.signal, (unlock, wasWrong) => onChange({ unlock, wasWrong })).then(
      (pdf) => {
        if (isLong(pdf)) this.#showOnePageFirst()
        this.#viewer.setDocument(pdf)
        linkService.setDocument(pdf)
        bookmarksOf(pdf, outline).then(
          (bookmarks) => onChange({ bookmarks }),
          () => {},
        )
      },
      (error) => this.#closing.signal.aborted || onChange({ error: reasonOf(error) }),
    )
  }

  async draw(layer: Layer, boxes: readonly DrawnBox[]): Promise<void> {
    await this.#ready.promise
    await this.#layers[layer].show(boxes)
  }

  async goTo(target: Target): Promise<void> {
    await this.#ready.promise
    const [box] = 'boxes' in target ? target.boxes : []
    const place = 'place' in target ? target.place : undefined
    const number = box?.page ?? place?.at ?? 1
    const page = await this.#viewer.pdfDocument?.getPage(Math.min(number, this.#viewer.pagesCount))
    const pageView = page && this.#viewer.getPageView(page.pageNumber - 1)
    if (!page || !pageView) return
    if (!pageView.pdfPage) pageView.setPdfPage(page)
    if (place?.scale && !this.#hasArrived) this.#viewer.currentScaleValue = place.scale
    this.#viewer.currentPageNumber = page.pageNumber
    const { container } = this.#viewer
    const { offsetTop, offsetLeft, offsetHeight } = pageView.div
    const pixels = offsetHeight / page.getViewport({ scale: 1 }).height
    container.scrollTop =
      offsetTop + (box ? box.y * pixels - container.clientHeight * READING_HEIGHT : (place?.offset ?? 0) * offsetHeight)
    if (box) container.scrollLeft = offsetLeft + (box.x + box.width / 2) * pixels - container.clientWidth / 2
    this.#hasArrived = true
    this.#viewer.update()
  }

  /** In points. */
  widthOfPage = (page: number): number => {
    const { width, scale } = this.#viewer.getPageView(page - 1).viewport
    return width / scale
  }

  zoom = (zoom: Zoom): void => {
    if (typeof zoom === 'number') this.#viewer.updateScale({ steps: zoom })
    else this.#viewer.currentScaleValue = zoom
  }

  find: Find = (query, step) => {
    this.#bus.dispatch('find', {
      source: this,
      type: step ? 'again' : '',
      query,
      highlightAll: true,
      findPrevious: step === -1,
    })
  }

  async drawThumbnail(pageNumber: number, canvas: HTMLCanvasElement, signal: AbortSignal): Promise<void> {
    await this.#ready.promise
    const page = await this.#viewer.pdfDocument?.getPage(pageNumber)
    if (!page || signal.aborted) return
    const viewport = page.getViewport({ scale: THUMBNAIL_PIXELS / page.getViewport({ scale: 1 }).width })
    Object.assign(canvas, { width: viewport.width, height: viewport.height })
    const task = page.render({ canvas, viewport })
    signal.addEventListener('abort', () => task.cancel())
    await task.promise
  }

  /** Setting out thousands of pages takes a while, which the user can spend reading the one that was asked for. */
  #showOnePageFirst(): void {
    const viewer = this.#viewer
    const showAll = () => {
      if (viewer.scrollMode !== ScrollMode.PAGE || !viewer.pdfDocument) return
      const { at, offset } = this.#place()
      viewer.scrollMode = ScrollMode.VERTICAL
      void this.goTo({ place: { at, offset } })
    }
    viewer.scrollMode = ScrollMode.PAGE
    this.#bus.on('pagerendered', () => this.#hasArrived && setTimeout(showAll, SHOW_ALL_AFTER_MS))
  }

  #place(): Place {
    const { currentPageNumber: at, container, currentScaleValue: scale } = this.#viewer
    const { offsetTop, offsetHeight } = this.#viewer.getPageView(at - 1).div
    return { at, offset: (container.scrollTop - offsetTop) / (offsetHeight || 1), scale: String(scale) }
  }

  close(): void {
    this.#viewer.setDocument(null as never)
    this.#closing.abort()
  }
}
