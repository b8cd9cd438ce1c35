import {
  ArrowDownUp,
  BookMarked,
  ChevronDown,
  FilePlus2,
  Folder,
  FolderPlus,
  FolderSync,
  FolderX,
  LibraryBig,
  Pencil,
  Plus,
} from 'lucide-react'
import { call } from '../core'
import { t } from '../preferences'
import { pickAndImport, watchFolder } from '../state/imports'
import { collectionsIn, refreshLibrary, useLibrary } from '../state/library'
import { ORDERS, useViewOptions } from '../state/view-options'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { IconButton } from '../ui/IconButton'
import { Menu, type MenuItem } from '../ui/Menu'
import { askName } from '../ui/Questions'
import { SearchField } from '../ui/SearchField'
import { importReferences } from './references'

const setView = useViewOptions.setState

function collectionMenu(shown: string | null): MenuItem[][] {
  const rename = (name: string, to: string | null) =>
    call('collections.rename', { name, to })
      .then(refreshLibrary)
      .then(() => setView({ collection: to }), report)
  const choices = [null, ...collectionsIn(useLibrary.getState().documents)].map((collection) => ({
    key: `:${collection ?? ''}`,
    label: collection ?? t('All documents'),
    icon: collection === null ? LibraryBig : Folder,
    checked: collection === shown,
    onSelect: () => setView({ collection }),
  }))
  if (shown === null) return [choices]
  return [
    choices,
    [
      {
        label: t('Rename collection'),
        icon: Pencil,
        onSelect: () => askName(t('Rename collection'), shown).then((to) => (to ? rename(shown, to) : undefined)),
      },
      { label: t('Delete collection, keep its documents'), icon: FolderX, onSelect: () => rename(shown, null) },
    ],
  ]
}

export function LibraryTools() {
  const { text, collection, order, flawedOnly } = useViewOptions()
  const orders = Object.entries(ORDERS).map(([id, { label }]) => ({
    label: t(label),
    checked: id === order,
    onSelect: () => setView({ order: id as typeof order }),
  }))
  const flawed = {
    label: t('Only those with a warning'),
    checked: flawedOnly,
    onSelect: () => setView({ flawedOnly: !flawedOnly }),
  }
  return (
    <div className="side-tools">
      <div className="row unwrapped">
        <Menu groups={() => collectionMenu(collection)}>
          <button type="button" className="collection-button fill" title={t('Collections')}>
            <span className="truncate">{collection ?? t('All documents')}</span> <ChevronDown />
          </button>
        </Menu>
        <Menu
          items={[
            { label: t('Add files…'), icon: FilePlus2, onSelect: () => pickAndImport('files') },
            { label: t('Add a folder…'), icon: FolderPlus, onSelect: () => pickAndImport('folder') },
            { label: t('Watch a folder…'), icon: FolderSync, onSelect: watchFolder },
            { label: t('Import references…'), icon: BookMarked, onSelect: importReferences },
          ]}
        >
          <Button icon={Plus}>{t('Add')}</Button>
        </Menu>
      </div>
      <div className="row unwrapped">
        <SearchField
          id="library-filter"
          label={t('Filter by name')}
          value={text}
          onChange={(value) => setView({ text: value })}
        />
        <Menu groups={() => [orders, [flawed]]}>
          <IconButton icon={ArrowDownUp} label={t('Sort and filter')} className={flawedOnly ? 'active' : ''} />
        </Menu>
      </div>
    </div>
  )
}
