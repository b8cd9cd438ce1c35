import type { PDFDocumentProxy } from 'pdfjs-dist'
import type { DocumentView } from '../../src-main/contract/document'
import { evened } from './find-in-lines'
import type { Entry } from './Outline'
import type { Target } from './store'

type Node = NonNullable<Awaited<ReturnType<PDFDocumentProxy['getOutline']>>>[number]

/** Which of a destination's numbers is the top of the view. */
const TOP_AT: Record<string, number> = { XYZ: 1, FitH: 0, FitBH: 0, FitR: 3 }
/** Of the page's height. */
const ROOM_ABOVE = 0.02

const wordsOf = (title: string) => evened(title).replace(/[^\p{L}]/gu, '')

/** Many bookmarks name only a page. The heading with their title is then looked for on it. */
async function targetOf(
  pdf: PDFDocumentProxy,
  { dest, title }: Node,
  headings: DocumentView['outline'],
): Promise<Target> {
  const [reference, fit, ...numbers] = (typeof dest === 'string' ? await pdf.getDestination(dest) : dest) ?? []
  const at = 1 + (typeof reference === 'object' && reference ? await pdf.getPageIndex(reference) : (reference ?? 0))
  const viewport = (await pdf.getPage(at)).getViewport({ scale: 1 })
  const top = numbers[TOP_AT[fit?.name] ?? -1]
  const stated = typeof top === 'number' ? viewport.convertToViewportPoint(0, top)[1] : 0
  const named = headings.flatMap(({ line }) =>
    line.page === at && wordsOf(line.text) === wordsOf(title) ? (line.boxes[0] ?? []) : [],
  )
  const y = named.find((box) => box.y + box.height >= stated)?.y ?? stated
  return { place: { at, offset: Math.max(0, y / viewport.height - ROOM_ABOVE) } }
}

export async function bookmarksOf(pdf: PDFDocumentProxy, headings: DocumentView['outline']): Promise<Entry[]> {
  const flat = (nodes: readonly Node[], level: number): Entry[] =>
    nodes.flatMap((node) => [
      { title: node.title, level, target: () => targetOf(pdf, node, headings) },
      ...flat(node.items, level + 1),
    ])
  return flat((await pdf.getOutline()) ?? [], 1)
}
