import type { EventBus, PDFViewer } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs'
import type { Box } from '../../src-main/contract/document'

/** A citation's, unless it has a class of its own. */
export type DrawnBox = Box & { className?: string; note?: number }

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`

/** Draws boxes over pages. They are placed as shares of the page, so they hold at any zoom. */
export class PdfHighlights {
  readonly #viewer: PDFViewer
  #layers = new Map<number, HTMLElement>()
  #shown: readonly DrawnBox[] = []

  constructor(viewer: PDFViewer, bus: EventBus) {
    this.#viewer = viewer
    // pdf.js removes foreign elements whenever it resets a page.
    for (const name of ['pagerender', 'pagerendered', 'updateviewarea']) bus.on(name, () => this.#attach())
  }

  async show(boxes: readonly DrawnBox[]): Promise<void> {
    this.#shown = boxes
    const layers = new Map<number, HTMLElement>()
    for (const [page, onPage] of Map.groupBy(boxes, (box) => box.page))
      layers.set(page, await this.#layerFor(page, onPage))
    if (this.#shown !== boxes) return
    for (const layer of this.#layers.values()) layer.remove()
    this.#layers = layers
    this.#attach()
  }

  async #layerFor(pageNumber: number, boxes: readonly DrawnBox[]): Promise<HTMLElement> {
    const layer = document.createElement('div')
    layer.className = 'highlights'
    const page = await this.#viewer.pdfDocument?.getPage(pageNumber)
    if (!page) return layer
    // Until it is loaded, a page has the first page's size.
    const pageView = this.#viewer.getPageView(pageNumber - 1)
    if (!pageView.pdfPage) pageView.setPdfPage(page)
    const { width, height } = page.getViewport({ scale: 1 })
    for (const box of boxes) {
      const mark = layer.appendChild(document.createElement('div'))
      mark.className = box.className ?? 'highlight'
      if (box.note !== undefined) mark.dataset.note = String(box.note)
      Object.assign(mark.style, {
        left: percent(box.x, width),
        top: percent(box.y, height),
        width: percent(box.width, width),
        height: percent(box.height, height),
      })
    }
    return layer
  }

  #attach(): void {
    for (const [page, layer] of this.#layers) {
      if (!layer.isConnected) this.#viewer.getPageView(page - 1)?.div.append(layer)
    }
  }
}
