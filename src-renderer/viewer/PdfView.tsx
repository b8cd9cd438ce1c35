import { Lock, MoveHorizontal, Search, ZoomIn, ZoomOut } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { report } from '../ui/Alerts'
import { Callout } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { PasswordForm } from '../ui/PasswordForm'
import { FindBar } from './FindBar'
import { PdfSession, type PdfState } from './pdf-session'
import type { Highlight } from './store'

const INITIAL: PdfState = {
  page: 1,
  pageCount: 0,
  scale: 1,
  matches: { current: 0, total: 0 },
  unlock: null,
  error: null,
}

export function PdfView({ view, highlight }: { view: DocumentView; highlight: Highlight | null }) {
  const container = useRef<HTMLDivElement>(null)
  const [session, setSession] = useState<PdfSession | null>(null)
  const [{ page, pageCount, scale, matches, unlock, error }, setState] = useState(INITIAL)
  const [finding, setFinding] = useState(false)

  useEffect(() => {
    if (!container.current) return undefined
    const opened = new PdfSession(container.current, view.docId, (change) =>
      setState((state) => ({ ...state, ...change })),
    )
    setSession(opened)
    return () => opened.close()
  }, [view.docId])

  useEffect(() => {
    session?.highlight(highlight?.boxes ?? []).catch(report)
  }, [session, highlight])

  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey }: KeyboardEvent) => key === 'f' && (ctrlKey || metaKey) && setFinding(true)
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [])

  return (
    <>
      <header className="bar">
        <h2 className="bar-title truncate">{view.doc}</h2>
        <input
          key={page}
          className="field page-number"
          aria-label="Page"
          defaultValue={page}
          onKeyDown={({ key, currentTarget }) =>
            key === 'Enter' && session?.goToPage(Number.parseInt(currentTarget.value, 10))
          }
        />
        <span className="muted page-count">of {pageCount || '…'}</span>
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => session?.zoom(-1)} />
        <output className="muted zoom" aria-label="Zoom">
          {Math.round(scale * 100)}%
        </output>
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => session?.zoom(1)} />
        <IconButton icon={MoveHorizontal} label="Fit to width" onClick={() => session?.fitWidth()} />
        <IconButton icon={Search} label="Find" onClick={() => setFinding(!finding)} />
      </header>
      {error && <Callout kind="error">{error}</Callout>}
      <div className="pdf-frame">
        <div className="pdf-scroll" ref={container}>
          <div className="pdfViewer" />
        </div>
        {unlock && (
          <div className="empty">
            <Lock />
            <p>Enter this PDF’s password to see its pages. It is not stored.</p>
            <PasswordForm onSubmit={unlock} />
          </div>
        )}
        {finding && session && <FindBar session={session} matches={matches} onClose={() => setFinding(false)} />}
      </div>
    </>
  )
}
