import './viewer.css'
import { FilePlus2, FileText, FolderPlus, Highlighter } from 'lucide-react'
import { lazy, Suspense } from 'react'
import { pickAndImport, useLibrary } from '../library/store'
import { Callout } from '../ui/Callout'
import { useViewer } from './store'
import { TextView } from './TextView'

const PdfView = lazy(() => import('./PdfView').then((module) => ({ default: module.PdfView })))

function Welcome() {
  return (
    <div className="empty">
      <Highlighter />
      <h2>Drop in a document, then ask</h2>
      <p>
        Every sentence of an answer points at the lines behind it, highlighted in the original. PDF, Markdown and text
        are read here, and nothing leaves this machine.
      </p>
      <div className="row">
        <button type="button" className="button primary" onClick={() => pickAndImport('files')}>
          <FilePlus2 /> Choose files
        </button>
        <button type="button" className="button" onClick={() => pickAndImport('folder')}>
          <FolderPlus /> Choose a folder
        </button>
      </div>
    </div>
  )
}

export function ViewerPane() {
  const { view, highlight, notice } = useViewer()
  const documents = useLibrary((library) => library.documents)
  const warnings = [
    ...(documents?.find(({ docId }) => docId === view?.docId)?.warnings ?? []),
    ...(view && !view.current ? ['This is the version that was quoted. The file has changed since.'] : []),
    ...(notice ? [notice] : []),
  ]
  return (
    <main className="pane viewer" aria-label="Document">
      {view?.format === 'pdf' && (
        <Suspense>
          <PdfView key={view.docId} view={view} highlight={highlight} />
        </Suspense>
      )}
      {view && view.format !== 'pdf' && <TextView key={view.docId} view={view} highlight={highlight} />}
      {!view && documents?.length === 0 && <Welcome />}
      {!view && Boolean(documents?.length) && (
        <div className="empty">
          <FileText />
          <p>Choose a document, or click a citation to see its lines.</p>
        </div>
      )}
      {warnings.length > 0 && <Callout kind="warning">{warnings.join(' ')}</Callout>}
    </main>
  )
}
