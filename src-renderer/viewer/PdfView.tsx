import { Lock } from 'lucide-react'
import { type MouseEvent, useEffect, useRef, useState } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { say, t } from '../preferences'
import { report } from '../ui/Alerts'
import { Callout } from '../ui/Callout'
import { PasswordForm } from '../ui/PasswordForm'
import { useCall } from '../ui/useCall'
import { FindBar } from './FindBar'
import { openNote, useHighlights } from './highlights'
import { headingsOf, Outline } from './Outline'
import { PageField } from './PageField'
import { PdfSession, type PdfState } from './pdf-session'
import { rememberPlace, useViewer } from './store'
import { TextSheet } from './TextSheet'
import { Thumbnails } from './Thumbnails'
import { Toolbar } from './Toolbar'
import { isUnder } from './useMarks'
import { usePdfFind } from './usePdfFind'

const INITIAL: PdfState = {
  page: 1,
  pageCount: 0,
  scale: 1,
  matches: { current: 0, total: 0 },
  bookmarks: [],
  unlock: null,
  wasWrong: false,
  error: null,
}

/** What was read from the pages, kept at the page that is in view. */
function ExtractedText({ view, page }: { view: DocumentView; page: number }) {
  const text = useCall('library.view', { docId: view.docId, withText: true }, view)
  const highlight = useViewer((viewer) => viewer.highlight)
  const cited = highlight?.boxes.some((box) => box.page === page) ? highlight.lines[0] : undefined
  const line = cited || text?.lines.find((candidate) => (candidate.page ?? 0) >= page)?.n
  return (
    text && (
      <TextSheet
        view={text}
        label={t('Extracted text')}
        scrollTo={{ line: line ?? 1, block: cited ? 'center' : 'start', key: line }}
      />
    )
  )
}

function openNoteAt(click: MouseEvent<HTMLElement>): void {
  const marks = [...click.currentTarget.querySelectorAll<HTMLElement>('.noted')]
  const mark = marks.findLast((one) => isUnder(click, one.getClientRects()))
  openNote(mark && Number(mark.dataset.note))
}

export function PdfView({ view }: { view: DocumentView }) {
  const container = useRef<HTMLDivElement>(null)
  const [session, setSession] = useState<PdfSession | null>(null)
  const [{ page, scale, matches, bookmarks, unlock, wasWrong, error }, setState] = useState(INITIAL)
  const { highlight, target, finding, navigator, showsText } = useViewer()
  const { docId } = view

  useEffect(() => {
    if (!container.current) return undefined
    const opened = new PdfSession(
      container.current,
      view,
      (change) => setState((state) => ({ ...state, ...change })),
      (place) => rememberPlace(docId, place),
    )
    setSession(opened)
    useViewer.setState({ zoom: opened.zoom, widthOfPage: opened.widthOfPage })
    return () => opened.close()
  }, [docId])
  useEffect(() => void session?.draw('cited', highlight?.boxes ?? []).catch(report), [session, highlight])
  useEffect(() => void session?.goTo(target).catch(report), [session, target])
  const found = usePdfFind(view, session, matches, finding)
  const highlights = useHighlights(docId)
  useEffect(() => {
    const boxes = highlights?.flatMap(({ id, colour, selected }) =>
      selected.boxes.map((box) => ({ ...box, note: id, className: `noted ${colour}` })),
    )
    session?.draw('notes', boxes ?? []).catch(report)
  }, [session, highlights])

  return (
    <>
      <Toolbar view={view} scale={scale}>
        <PageField view={view} page={page} />
      </Toolbar>
      {error && (
        <Callout kind="error">
          {t('This PDF cannot be shown.')} {say(error)}
        </Callout>
      )}
      <div className="viewer-body">
        {navigator === 'outline' && <Outline entries={bookmarks.length > 0 ? bookmarks : headingsOf(view)} />}
        {navigator === 'pages' && session && <Thumbnails session={session} pages={view.pages} current={page} />}
        <div className="pdf-frame">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div className="pdf-scroll" role="document" ref={container} tabIndex={0} aria-label={view.doc}>
            {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: the keyboard reaches notes in their pane */}
            <div className="pdfViewer" onClick={openNoteAt} />
          </div>
          {unlock && (
            <div className="empty">
              <Lock />
              <p>{t('Enter this PDF’s password to see its pages. It is not stored.')}</p>
              <PasswordForm onSubmit={unlock} />
              {wasWrong && <Callout kind="error">{t('Wrong password. Try again.')}</Callout>}
            </div>
          )}
        </div>
        {showsText && <ExtractedText view={view} page={page} />}
        {finding && session && <FindBar {...found} />}
      </div>
    </>
  )
}
