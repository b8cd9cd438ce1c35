import type { PDFPageProxy } from 'pdfjs-dist'
import type { Box } from '../../../contract/document'
import { PinciteError } from '../../../contract/errors'
import { COLOURS, type PlacedHighlight } from '../../../contract/note'
import { notice } from '../../../contract/notice'
import { openWithPdfJs } from './second-opinion'

export type AnnotateRequest = { bytes: Buffer; password?: string; highlights: PlacedHighlight[] }

/** pdf.js saves the entries of its annotation storage that are named so as new annotations. */
const NEW_ANNOTATION = 'pdfjs_internal_editor_'
const HIGHLIGHT_TYPE = 9

/** Top left, top right, bottom left, bottom right, in the page's own space. */
function cornersOf(page: PDFPageProxy, { x, y, width, height }: Box): number[][] {
  const viewport = page.getViewport({ scale: 1 })
  return [y, y + height].flatMap((top) => [x, x + width].map((left) => viewport.convertToPdfPoint(left, top)))
}

function annotationOn(page: PDFPageProxy, boxes: readonly Box[], { colour, text }: PlacedHighlight): object {
  const quads = boxes.map((box) => cornersOf(page, box))
  const xs = quads.flat().map(([x = 0]) => x)
  const ys = quads.flat().map(([, y = 0]) => y)
  const rect = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]
  return {
    annotationType: HIGHLIGHT_TYPE,
    pageIndex: page.pageNumber - 1,
    color: COLOURS[colour],
    opacity: 1,
    rect,
    quadPoints: quads.flat(2),
    outlines: quads.map((corners) => [0, 1, 3, 2].flatMap((i) => corners[i] ?? [])),
    ...(text && { popup: { contents: text, rect } }),
  }
}

/** The annotations are appended, so the file's own bytes and its encryption stay as they are. */
export async function annotate({ bytes, password, highlights }: AnnotateRequest): Promise<Uint8Array> {
  const pdf = await openWithPdfJs(bytes, password).catch((error) => {
    if (error?.name !== 'PasswordException') throw error
    throw new PinciteError('file_locked', notice(password ? 'pdf.wrongPassword' : 'pdf.locked'))
  })
  try {
    for (const highlight of highlights)
      for (const [page, boxes] of Map.groupBy(highlight.selected.boxes, (box) => box.page))
        pdf.annotationStorage.setValue(
          `${NEW_ANNOTATION}${highlight.id}_${page}`,
          annotationOn(await pdf.getPage(page), boxes, highlight),
        )
    return await pdf.saveDocument()
  } finally {
    await pdf.loadingTask.destroy()
  }
}
