import './notes.css'
import {
  ChevronDown,
  Copy,
  Download,
  Ellipsis,
  FileText,
  Folder,
  Highlighter,
  LibraryBig,
  Pencil,
  Trash2,
} from 'lucide-react'
import { useState } from 'react'
import type { Note } from '../../src-main/contract/note'
import { pageReference, sectionOf } from '../../src-main/contract/wording'
import { show, useLayout } from '../layout'
import { say, t } from '../preferences'
import { labelsOf } from '../state/labels'
import { collectionsIn, useLibrary } from '../state/library'
import { useNotesVersion } from '../state/notes'
import { report } from '../ui/Alerts'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { SearchField } from '../ui/SearchField'
import { useCall } from '../ui/useCall'
import { VirtualList } from '../ui/VirtualList'
import { useViewer } from '../viewer/store'
import { copyNote, exportNotes, goToNote, removeNote } from './actions'

/** All notes, the open document's, or a collection's. */
type Shown = 'all' | 'open' | { collection: string }

function placeOf({ highlight, kept }: Note): string {
  if (!highlight) return [...new Set(kept?.answer.citations.map(({ doc }) => doc))].join(', ')
  const removed = highlight.removed && t('Removed')
  return [pageReference(highlight, say), sectionOf(highlight, say), removed].filter(Boolean).join(', ')
}

function NoteCard({ note, heading }: { note: Note; heading: string | null }) {
  const { id, colour, text, highlight, kept } = note
  const items = [
    { label: t('Edit note'), icon: Pencil, onSelect: () => show({ note: id }) },
    { label: t('Copy with reference'), icon: Copy, onSelect: () => copyNote(note) },
    { label: t('Delete'), icon: Trash2, onSelect: () => removeNote(note) },
  ]
  return (
    <>
      {heading && <h2 className="library-label truncate note-heading">{heading}</h2>}
      <div className={`library-row note ${colour}`}>
        <button type="button" className="library-entry" onClick={() => goToNote(note).catch(report)}>
          <span className={highlight ? 'note-words quoted' : 'note-words'} dir="auto">
            {highlight?.selected.text ?? kept?.question}
          </span>
          {kept && (
            <span className="note-words quoted" dir="auto">
              {kept.answer.sentences.map((sentence) => sentence.text).join(' ')}
            </span>
          )}
          {text && (
            <span className="note-words own" dir="auto">
              {text}
            </span>
          )}
          <span className="truncate muted">{placeOf(note)}</span>
        </button>
        <Menu items={items}>
          <IconButton icon={Ellipsis} label={t('Actions for this note')} className="on-hover" />
        </Menu>
      </div>
    </>
  )
}

export function NotesPane() {
  const [text, setText] = useState('')
  const [chosen, choose] = useState<Shown>('all')
  const documents = useLibrary((library) => library.documents)
  const open = useViewer(({ view }) => (view?.current ? view.docId : undefined))
  const collections = collectionsIn(documents)
  const collection = collections.find((name) => typeof chosen === 'object' && name === chosen.collection)
  const docs = chosen === 'open' && open && labelsOf(documents).has(open) ? [open] : undefined
  const filter = { text, docs, collection }
  const isInView = useLayout(({ side }) => side === 'notes')
  const version = useNotesVersion()
  const notes = useCall('notes.list', isInView ? filter : null, version)
  const headingOf = (note?: Note) =>
    note && (note.highlight ? (labelsOf(documents).get(note.docIds[0] ?? '') ?? note.highlight.doc) : t('Kept answers'))
  const scopes = [
    { label: t('All documents'), icon: LibraryBig, checked: !docs && !collection, onSelect: () => choose('all') },
    { label: t('The open document'), icon: FileText, checked: Boolean(docs), onSelect: () => choose('open') },
    ...collections.map((name) => ({
      key: `:${name}`,
      label: name,
      icon: Folder,
      checked: name === collection,
      onSelect: () => choose({ collection: name }),
    })),
  ]
  const exports = [
    { label: t('Export as Markdown…'), icon: Download, onSelect: () => exportNotes(filter, 'md') },
    { label: t('Export as Word…'), icon: Download, onSelect: () => exportNotes(filter, 'docx') },
    { label: t('Export as PDF…'), icon: Download, onSelect: () => exportNotes(filter, 'pdf') },
  ]
  return (
    <div className="pane">
      <div className="side-tools">
        <div className="row unwrapped">
          <Menu items={scopes}>
            <button type="button" className="collection-button fill" title={t('Whose notes are shown')}>
              <span className="truncate">{scopes.find(({ checked }) => checked)?.label}</span> <ChevronDown />
            </button>
          </Menu>
          <Menu items={exports}>
            <IconButton icon={Download} label={t('Export these notes')} disabled={!notes?.length} />
          </Menu>
        </div>
        <SearchField id="note-search" label={t('Search notes')} value={text} onChange={setText} />
      </div>
      {notes?.length === 0 && (
        <div className="empty">
          <Highlighter />
          <p>
            {text
              ? t('Nothing matches.')
              : t('Select text in a document to highlight it, or keep an answer as a note.')}
          </p>
        </div>
      )}
      {notes && notes.length > 0 && (
        <VirtualList label={t('Notes')} items={notes} rowHeight={90} keyOf={({ id }) => id}>
          {(note, i) => (
            <NoteCard
              note={note}
              heading={headingOf(note) === headingOf(notes[i - 1]) ? null : (headingOf(note) ?? null)}
            />
          )}
        </VirtualList>
      )}
    </div>
  )
}
