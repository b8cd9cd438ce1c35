import { Trash2, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import type { Listed } from '../../src-main/contract/library'
import { count, formatBytes } from '../../src-main/contract/wording'
import { Confirm } from '../ui/Confirm'
import { IconButton } from '../ui/IconButton'
import { openDocument, useViewer } from '../viewer/store'
import { removeDocument, select, useLibrary } from './store'

const FORMAT_NAMES: Record<Listed['format'], string> = {
  pdf: 'PDF',
  image: 'Picture',
  word: 'Document',
  slides: 'Slides',
  spreadsheet: 'Spreadsheet',
  ebook: 'E-book',
  html: 'Web page',
  email: 'Email',
  archive: 'Archive',
  markdown: 'Markdown',
  text: 'Text',
  data: 'Data',
  code: 'Code',
}

function RemoveDialog({ document, onClose }: { document: Listed; onClose(): void }) {
  const [purge, setPurge] = useState(false)
  return (
    <Confirm
      title={`Remove ${document.doc}?`}
      action="Remove"
      onConfirm={() => removeDocument(document.docId, purge)}
      onClose={onClose}
    >
      <p>Pincite deletes its own copy and the index. Your original file stays where it is.</p>
      <label className="row">
        <input type="checkbox" checked={purge} onChange={(event) => setPurge(event.target.checked)} />
        Also delete the chats that quote it
      </label>
    </Confirm>
  )
}

export function DocumentRow({ document, isSelected }: { document: Listed; isSelected: boolean }) {
  const { docId, doc, path, format, pageCount, bytes, state, indexed, warnings } = document
  const isOpen = useViewer(({ view }) => view?.docId === docId)
  const [removing, setRemoving] = useState(false)
  const toggle = () => {
    const others = useLibrary.getState().selected.filter((id) => id !== docId)
    select(isSelected ? others : [...others, docId])
  }
  const size = pageCount === null ? formatBytes(bytes) : count(pageCount, 'page')
  return (
    <li className="library-row" aria-current={isOpen}>
      <input
        type="checkbox"
        aria-label={`Ask about ${doc}`}
        title="Ask about this document"
        checked={isSelected}
        onChange={toggle}
      />
      <button type="button" className="library-entry" title={path ?? doc} onClick={() => openDocument(docId)}>
        <span className="truncate library-name">{doc}</span>
        <span className="truncate muted">
          {warnings.length > 0 && <TriangleAlert aria-label="Not all of it was read" />}
          {state === 'indexing'
            ? `Searchable · indexing ${Math.floor(indexed * 100)}%`
            : `${FORMAT_NAMES[format]} · ${size}`}
        </span>
        {state === 'indexing' && <progress aria-label="Indexing" value={indexed} />}
      </button>
      <IconButton icon={Trash2} label={`Remove ${doc}`} className="on-hover" onClick={() => setRemoving(true)} />
      {removing && <RemoveDialog document={document} onClose={() => setRemoving(false)} />}
    </li>
  )
}
