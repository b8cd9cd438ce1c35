import { create } from 'zustand'
import type { Citation, DocumentView, Span } from '../../src-main/contract/document'
import { call } from '../core'
import { useLibrary } from '../library/store'
import { report } from '../ui/Alerts'

/** A new object for each click, so that a second click on one citation scrolls back to it. */
export type Highlight = Pick<Span, 'lines' | 'boxes'>

type Viewer = { view: DocumentView | null; highlight: Highlight | null; notice: string | null }

export const useViewer = create<Viewer>(() => ({ view: null, highlight: null, notice: null }))

let latestRequest = 0

async function show(docId: string, span?: Span | Citation): Promise<void> {
  const request = ++latestRequest
  const open = useViewer.getState().view
  const view = open?.docId === docId && open.current ? open : await call('library.view', { docId })
  // Boxes belong to the file's bytes, which never change. Line numbers belong to one reading of them.
  const lines = span && (span.boxes.length > 0 ? span.lines : await call('library.locate', span))
  if (request !== latestRequest) return
  const notice = span && !lines ? 'The quoted lines could not be found again, so nothing is highlighted.' : null
  useViewer.setState({ view, highlight: span && lines ? { lines, boxes: span.boxes } : null, notice })
}

export const openDocument = (docId: string) => void show(docId).catch(report)
export const openSpan = (span: Span | Citation) => void show(span.docId, span).catch(report)

useLibrary.subscribe(({ documents, justAdded }, before) => {
  const { view } = useViewer.getState()
  const isIn = (list: typeof documents) => list?.some(({ docId }) => docId === view?.docId)
  const wasRemoved = documents !== before.documents && isIn(before.documents) && !isIn(documents)
  if (wasRemoved) useViewer.setState({ view: null, highlight: null, notice: null })
  if (justAdded && justAdded !== before.justAdded && !view) openDocument(justAdded)
})
