// pdf.js is loaded when it is first needed. React's own `lazy` would hold every first PDF back by 300 ms.
import type { ComponentType } from 'react'
import { useEffect } from 'react'
import { create } from 'zustand'
import type { DocumentView, Span } from '../../src-main/contract/document'
import { report } from '../ui/Alerts'
import { useViewer } from './store'

type Props = { view: DocumentView }

const useLoaded = create<{ PdfView: ComponentType<Props> | null }>(() => ({ PdfView: null }))
const load = () => import('./PdfView').then(({ PdfView }) => useLoaded.setState({ PdfView }), report)

export function LazyPdfView({ view }: Props) {
  const { PdfView } = useLoaded()
  useEffect(() => void load(), [])
  return PdfView && <PdfView view={view} />
}

/** Gets ready for a click on this span, while the user reads the answer. */
export function expectSpan({ docId, boxes }: Span): void {
  if (boxes.length === 0 || useViewer.getState().view?.docId === docId) return
  void load()
  import('./pdf-files').then(({ loadAhead }) => loadAhead(docId), report)
}
