import type { ReactNode } from 'react'
import { verbatim } from '../../src-main/contract/notice'
import './viewer.css'
import './sheet.css'
import { FileText } from 'lucide-react'
import { isShownAsPdf } from '../../src-main/contract/document'
import { t } from '../preferences'
import { useLibrary } from '../state/library'
import { Boundary } from '../ui/Boundary'
import { Messages } from '../ui/Callout'
import { DocumentTabs } from './DocumentTabs'
import { LazyPdfView } from './lazy-pdf'
import { useViewer } from './store'
import { TextView } from './TextView'
import { Welcome } from './Welcome'

/** `children` float over the document. */
export function ViewerPane({ children, below }: { children: ReactNode; below: ReactNode }) {
  const { view, isLost } = useViewer()
  const size = useLibrary(({ documents }) => documents?.length)
  const View = view && isShownAsPdf(view.format) ? LazyPdfView : TextView
  const warnings = [
    ...(view?.warnings ?? []),
    ...(view && !view.current
      ? [verbatim(t('This is the version that was quoted. The file has since changed or gone.'))]
      : []),
    ...(isLost ? [verbatim(t('The quoted lines could not be found again, so nothing is highlighted.'))] : []),
  ]
  return (
    <main className="pane viewer" aria-label={t('Document')}>
      {view && <DocumentTabs />}
      <div className="viewer-main">
        {view && (
          <Boundary key={view.docId}>
            <View view={view} />
          </Boundary>
        )}
        {!view && size === 0 && <Welcome />}
        {!view && Boolean(size) && (
          <div className="empty">
            <FileText />
            <p>{t('Choose a document, or click a citation to see its lines.')}</p>
          </div>
        )}
        {children}
      </div>
      <Messages kind="warning" messages={warnings} />
      {below}
    </main>
  )
}
