import { ChevronDown, Files, FileText, FileX, Folder, LibraryBig } from 'lucide-react'
import { counted } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { labelOf } from '../state/labels'
import { collectionsIn, useLibrary } from '../state/library'
import { setScope, useChosen, useScope } from '../state/scope'
import { Menu } from '../ui/Menu'

const LISTED = 30

/** Which documents the next question goes to. */
export function ScopeChip() {
  const documents = useLibrary((library) => library.documents)
  const isAll = useScope(({ docIds }) => docIds.length === 0)
  const chosen = useChosen()
  const selected = chosen.map(({ docId }) => docId)
  const isGone = !isAll && documents !== null && chosen.length === 0
  const named = chosen.length > 1 ? say(counted(chosen.length, 'document')) : chosen.map(labelOf)[0]
  const { label, Icon } = isGone
    ? { label: t('No longer in the library'), Icon: FileX }
    : { label: isAll ? t('All documents') : named, Icon: chosen.length === 1 ? FileText : Files }
  const groups = () => [
    [
      { label: t('All documents'), icon: LibraryBig, checked: isAll, onSelect: () => setScope([]) },
      ...collectionsIn(documents).map((name) => ({
        key: `:${name}`,
        label: name,
        icon: Folder,
        onSelect: () =>
          setScope(documents?.filter(({ collections }) => collections.includes(name)).map(({ docId }) => docId) ?? []),
      })),
    ],
    [...new Set([...chosen, ...(documents?.slice(0, LISTED) ?? [])])].slice(0, LISTED).map(({ docId, doc }) => {
      const checked = selected.includes(docId)
      return {
        key: docId,
        label: labelOf({ docId, doc }),
        icon: FileText,
        checked,
        onSelect: () => setScope(checked ? selected.filter((id) => id !== docId) : [...selected, docId]),
      }
    }),
  ]
  return (
    <Menu groups={groups}>
      <button
        type="button"
        className={isGone ? 'chip scope gone' : 'chip scope'}
        title={t('Which documents are asked')}
      >
        <Icon />
        <span className="truncate">{label}</span>
        <ChevronDown />
      </button>
    </Menu>
  )
}
