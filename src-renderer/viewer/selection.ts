import type { Box } from '../../src-main/contract/document'
import type { Selected } from '../../src-main/contract/note'
import { call } from '../core'
import { quotedWithReference } from '../state/citing'
import { copy, report } from '../ui/Alerts'
import { patternFor } from './find-in-lines'
import { useViewer } from './store'
import { linesIn, rangesOf, textNodesIn } from './text-ranges'

/** The text that is selected in the open document. */
export function selectedText(): { text: string; range: Range } | null {
  const selection = getSelection()
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null
  const text = String(selection).replace(/\s+/g, ' ').trim()
  return range && text && elementAt(range.startContainer)?.closest('.viewer-body') ? { text, range } : null
}

const elementAt = (node: Node) => (node instanceof Element ? node : node.parentElement)

/** The selected part of each text node that has one. */
function partsOf(range: Range): Range[] {
  const root = elementAt(range.commonAncestorContainer)
  return (root ? textNodesIn(root) : [])
    .filter((node) => range.intersectsNode(node))
    .map((node) => {
      const part = new Range()
      part.setStart(node, node === range.startContainer ? range.startOffset : 0)
      part.setEnd(node, node === range.endContainer ? range.endOffset : node.length)
      return part
    })
    .filter((part) => String(part).trim() !== '')
}

function boxOf(part: Range): Box[] {
  const layer = elementAt(part.startContainer)?.closest('.textLayer')
  const page = Number(layer?.closest<HTMLElement>('[data-page-number]')?.dataset.pageNumber)
  const widthInPoints = page ? useViewer.getState().widthOfPage?.(page) : undefined
  if (!layer || !widthInPoints) return []
  const sheet = layer.getBoundingClientRect()
  const own = part.getBoundingClientRect()
  const points = (pixels: number) => Math.round((10 * pixels * widthInPoints) / sheet.width) / 10
  return [
    {
      page,
      x: points(own.x - sheet.x),
      y: points(own.y - sheet.y),
      width: points(own.width),
      height: points(own.height),
    },
  ]
}

/** The text layer has a piece for each run of type, and a highlight is one band for each row. */
function joinedInRows(boxes: readonly Box[]): Box[] {
  const rows: Box[] = []
  for (const box of boxes) {
    const row = rows.at(-1)
    const gap = row ? box.x - row.x - row.width : 0
    const goesOn = row?.page === box.page && Math.abs(row.y - box.y) < row.height / 2 && Math.abs(gap) < row.height
    if (goesOn) row.width += gap + box.width
    else rows.push({ ...box })
  }
  return rows
}

function placeInSheet(parts: readonly Range[], text: string): Pick<Selected, 'lines' | 'occurrence'> | null {
  const own = parts.flatMap((part) => elementAt(part.startContainer)?.closest<HTMLElement>('[data-line]') ?? [])
  const first = Number(own[0]?.dataset.line)
  const last = Number(own.at(-1)?.dataset.line)
  const sheet = own[0]?.closest('.sheet')
  const pattern = patternFor(text)
  const start = parts[0]
  if (!sheet || !pattern || !start) return null
  const lines = linesIn(sheet).filter(({ dataset }) => Number(dataset.line) >= first && Number(dataset.line) <= last)
  const earlier = rangesOf(lines, pattern).filter(
    ({ range }) => range.compareBoundaryPoints(Range.START_TO_END, start) <= 0,
  )
  return { lines: [first, last], occurrence: earlier.length }
}

/** The selection as the core takes it: by boxes on a PDF's pages, and by lines elsewhere. */
export function selectionInDocument(): Selected | null {
  const selected = selectedText()
  const { view } = useViewer.getState()
  if (!selected || !view) return null
  const { text, range } = selected
  const parts = partsOf(range)
  return {
    doc: view.docId,
    text,
    occurrence: 0,
    boxes: joinedInRows(parts.flatMap(boxOf)),
    ...placeInSheet(parts, text),
  }
}

export function copyWithReference(): void {
  const selection = selectionInDocument()
  const { view } = useViewer.getState()
  if (!selection || !view) return
  const { docId, doc, pages } = view
  const { text, boxes } = selection
  const page = boxes[0]?.page ?? null
  const onPage = { page, pageLabel: pages[(page ?? 0) - 1]?.label ?? null, boxes }
  // Words that were not read, as in a stamp, still have their page.
  call('library.select', selection)
    .catch(() => ({ docId, doc, lines: [0, 0] as [number, number], quote: '', section: null, ...onPage }))
    .then((span) => quotedWithReference(text, page ? { ...span, ...onPage } : span))
    .then(copy, report)
}
