import * as pdfjs from 'pdfjs-dist'
import workerUrl from 'pdfjs-dist/build/pdf.worker.min.mjs?url'
import { EventBus, PDFFindController, PDFLinkService, PDFViewer } from 'pdfjs-dist/web/pdf_viewer.mjs'
import 'pdfjs-dist/web/pdf_viewer.css'
import type { Box } from '../../src-main/contract/document'
import { toProblem } from '../../src-main/contract/errors'
import { PdfHighlights } from './pdf-highlights'

const MAX_CANVAS_PIXELS = 2 ** 25
const MAX_IMAGE_PIXELS = 2 ** 28

pdfjs.GlobalWorkerOptions.workerPort = new Worker(workerUrl, { type: 'module' })
const worker = new pdfjs.PDFWorker({ port: pdfjs.GlobalWorkerOptions.workerPort as never })

export type PdfState = {
  page: number
  pageCount: number
  scale: number
  matches: { current: number; total: number }
  /** Set while the file waits for its password. */
  unlock: ((password: string) => void) | null
  error: string | null
}

const asset = (folder: string) => new URL(`/pdfjs/${folder}/`, location.href).href

/** One PDF in pdf.js's viewer. Nothing in the file can run, link out or be edited. */
export class PdfSession {
  readonly #bus = new EventBus()
  readonly #closing = new AbortController()
  readonly #viewer: PDFViewer
  readonly #highlights: PdfHighlights
  readonly #ready = Promise.withResolvers<void>()

  constructor(container: HTMLDivElement, docId: string, onChange: (change: Partial<PdfState>) => void) {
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
    this.#highlights = new PdfHighlights(this.#viewer, eventBus)
    linkService.setViewer(this.#viewer)

    eventBus.on('pagesinit', () => {
      this.fitWidth()
      onChange({ pageCount: this.#viewer.pagesCount, unlock: null })
      this.#ready.resolve()
    })
    eventBus.on('pagechanging', ({ pageNumber }: { pageNumber: number }) => onChange({ page: pageNumber }))
    eventBus.on('scalechanging', ({ scale }: { scale: number }) => onChange({ scale }))
    for (const name of ['updatefindmatchescount', 'updatefindcontrolstate']) {
      eventBus.on(name, ({ matchesCount }: { matchesCount: PdfState['matches'] }) =>
        onChange({ matches: matchesCount }),
      )
    }
    const resizing = new ResizeObserver(() => this.#viewer.currentScaleValue === 'page-width' && this.fitWidth())
    resizing.observe(container)
    this.#closing.signal.addEventListener('abort', () => resizing.disconnect())

    this.#load(docId, (unlock) => onChange({ unlock })).then(
      (pdf) => {
        this.#viewer.setDocument(pdf)
        linkService.setDocument(pdf)
      },
      (error) =>
        this.#closing.signal.aborted || onChange({ error: `This PDF cannot be shown. ${toProblem(error).message}` }),
    )
  }

  async highlight(boxes: readonly Box[]): Promise<void> {
    await this.#ready.promise
    await this.#highlights.show(boxes)
  }

  goToPage(page: number): void {
    if (page >= 1 && page <= this.#viewer.pagesCount) this.#viewer.currentPageNumber = page
  }

  zoom(steps: number): void {
    this.#viewer.updateScale({ steps })
  }

  fitWidth(): void {
    this.#viewer.currentScaleValue = 'page-width'
  }

  find(query: string, step?: 'next' | 'previous'): void {
    this.#bus.dispatch('find', {
      source: this,
      type: step ? 'again' : '',
      query,
      highlightAll: true,
      findPrevious: step === 'previous',
    })
  }

  close(): void {
    this.#viewer.setDocument(null as never)
    this.#closing.abort()
  }

  async #load(docId: string, onLocked: (unlock: (password: string) => void) => void): Promise<pdfjs.PDFDocumentProxy> {
    const { signal } = this.#closing
    const response = await fetch(`/documents/${docId}`, { signal })
    if (!response.ok) throw new Error("The library's copy is missing.")
    const task = pdfjs.getDocument({
      data: await response.arrayBuffer(),
      worker,
      cMapUrl: asset('cmaps'),
      standardFontDataUrl: asset('standard_fonts'),
      iccUrl: asset('iccs'),
      wasmUrl: asset('wasm'),
      useWorkerFetch: true,
      // A system font of other widths would crowd the letters of a PDF that embeds none.
      useSystemFonts: false,
      enableXfa: false,
      maxImageSize: MAX_IMAGE_PIXELS,
    })
    task.onPassword = onLocked
    signal.addEventListener('abort', () => void task.destroy())
    return task.promise
  }
}
