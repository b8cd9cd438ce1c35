import './library.css'
import { FilePlus2, FolderPlus, Plus } from 'lucide-react'
import { count } from '../../src-main/contract/wording'
import { ModelStatus } from '../settings/ModelStatus'
import { Callout } from '../ui/Callout'
import { Menu } from '../ui/Menu'
import { DocumentRow } from './DocumentRow'
import { IncomingRow } from './IncomingRow'
import { index, pickAndImport, useLibrary } from './store'

const WAITING_ROWS = 5

export function LibraryPane() {
  const { documents, incoming, selected, indexingError } = useLibrary()
  const waiting = [...incoming].filter(([, entry]) => entry.state === 'waiting')
  const shown = [...[...incoming].filter(([, entry]) => entry.state !== 'waiting'), ...waiting.slice(0, WAITING_ROWS)]
  return (
    <nav className="pane" aria-label="Library">
      <header className="bar">
        <h1 className="bar-title brand">Pincite</h1>
        <Menu
          items={[
            { label: 'Files…', icon: FilePlus2, onSelect: () => pickAndImport('files') },
            { label: 'A folder…', icon: FolderPlus, onSelect: () => pickAndImport('folder') },
          ]}
        >
          <button type="button" className="button">
            <Plus /> Add
          </button>
        </Menu>
      </header>
      <div className="scroll library">
        <ul aria-label="Imports">
          {shown.map(([path, entry]) => (
            <IncomingRow key={path} path={path} entry={entry} />
          ))}
        </ul>
        {waiting.length > WAITING_ROWS && (
          <p className="library-label">and {waiting.length - WAITING_ROWS} more waiting</p>
        )}
        {indexingError && (
          <Callout kind="warning">
            Keyword search works, but indexing stopped. {indexingError}
            <div className="row">
              <button type="button" className="button" onClick={index}>
                Retry
              </button>
            </div>
          </Callout>
        )}
        {documents && (
          <h2 className="library-label">
            {documents.length > 0 ? count(documents.length, 'document') : 'No documents yet'}
          </h2>
        )}
        <ul aria-label="Documents">
          {documents?.map((document) => (
            <DocumentRow key={document.docId} document={document} isSelected={selected.includes(document.docId)} />
          ))}
        </ul>
      </div>
      <ModelStatus />
    </nav>
  )
}
