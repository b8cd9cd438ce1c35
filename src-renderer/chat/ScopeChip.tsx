import { ChevronDown, Files, FileText, Folder, LibraryBig } from 'lucide-react'
import { useMemo } from 'react'
import { count } from '../../src-main/contract/wording'
import { collectionsIn, select, selectedDocuments, useLibrary } from '../library/store'
import { say, t } from '../preferences'
import { Menu } from '../ui/Menu'

const LISTED = 30

/** Which documents the next question goes to. It is the library's ticks, seen from the chat. */
export function ScopeChip() {
  const [documents, selected] = [useLibrary((library) => library.documents), useLibrary((library) => library.selected)]
  const chosen = useMemo(() => selectedDocuments({ documents, selected }), [documents, selected])
  const label = chosen.length > 1 ? say(count(chosen.length, 'document')) : (chosen[0]?.doc ?? t('All documents'))
  const groups = () => [
    [
      { label: t('All documents'), icon: LibraryBig, checked: chosen.length === 0, onSelect: () => select([]) },
      ...collectionsIn(documents).map((name) => ({
        key: `:${name}`,
        label: name,
        icon: Folder,
        onSelect: () =>
          select(documents?.filter(({ collections }) => collections.includes(name)).map(({ docId }) => docId) ?? []),
      })),
    ],
    [...new Set([...chosen, ...(documents?.slice(0, LISTED) ?? [])])].slice(0, LISTED).map(({ docId, doc }) => {
      const checked = selected.includes(docId)
      return {
        key: docId,
        label: doc,
        icon: FileText,
        checked,
        onSelect: () => select(checked ? selected.filter((id) => id !== docId) : [...selected, docId]),
      }
    }),
  ]
  return (
    <Menu groups={groups}>
      <button type="button" className="chip scope" title={t('Which documents are asked')}>
        {chosen.length === 1 ? <FileText /> : <Files />}
        <span className="truncate">{label}</span>
        <ChevronDown />
      </button>
    </Menu>
  )
}
