import {
  BookmarkPlus,
  ChevronDown,
  Download,
  Ellipsis,
  FilePlus2,
  Maximize2,
  Minimize2,
  Pencil,
  Play,
  Plus,
  Square,
  Table2,
  Trash2,
  TriangleAlert,
} from 'lucide-react'
import { needsALook } from '../../src-main/contract/cell-wording'
import type { Grid } from '../../src-main/contract/table'
import { counted } from '../../src-main/contract/wording'
import { show, useLayout } from '../layout'
import { say, t } from '../preferences'
import { Button } from '../ui/Button'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { SearchField } from '../ui/SearchField'
import { exportCsv, exportXlsx, rearrange, removeTable, renameTable, saveAsTemplate } from './actions'
import { cellsLeft, fillTable, setCurrent, showTable, useTables } from './store'

function TableChoice() {
  const { tables, current } = useTables()
  const groups = () => [
    [{ label: t('New table'), icon: Plus, onSelect: () => setCurrent(null) }],
    tables.map(({ id, name }) => ({
      key: String(id),
      label: name,
      icon: Table2,
      checked: id === current?.id,
      onSelect: () => showTable(id),
    })),
  ]
  return (
    <Menu groups={groups}>
      <button type="button" className="collection-button table-name" title={t('Tables')}>
        <span className="truncate">{current?.name ?? t('New table')}</span> <ChevronDown />
      </button>
    </Menu>
  )
}

function FillButton({ table }: { table: Grid }) {
  const filling = useTables((tables) => tables.filling)
  const left = cellsLeft(table)
  // The second click of a double click would land on the other button.
  const once =
    (action: () => void) =>
    ({ detail: clicks }: { detail: number }) =>
      clicks > 1 || action()
  if (filling?.id === table.id)
    return (
      <Button icon={Square} onClick={once(filling.stop)}>
        {t('Stop')}
      </Button>
    )
  return (
    left > 0 && (
      <Button icon={Play} className="primary" onClick={once(() => fillTable(table.id))}>
        {t('Resume ({} left)', left)}
      </Button>
    )
  )
}

function TableActions({ table }: { table: Grid }) {
  const isWide = useLayout((layout) => layout.isWide)
  const groups = () => [
    [
      { label: t('Export as Excel…'), icon: Download, onSelect: () => exportXlsx(table) },
      { label: t('Export as CSV…'), icon: Download, onSelect: () => exportCsv(table) },
      { label: t('Save as a template'), icon: BookmarkPlus, onSelect: () => saveAsTemplate(table) },
    ],
    [
      { label: t('Rename'), icon: Pencil, onSelect: () => renameTable(table) },
      { label: t('Delete table'), icon: Trash2, onSelect: () => removeTable(table) },
    ],
  ]
  return (
    <>
      <FillButton table={table} />
      <Menu groups={groups}>
        <IconButton icon={Ellipsis} label={t('Actions for this table')} />
      </Menu>
      <IconButton
        icon={isWide ? Minimize2 : Maximize2}
        label={isWide ? t('Show the library again') : t('Take the whole window')}
        onClick={() => show({ isWide: !isWide })}
      />
    </>
  )
}

export function TableBar() {
  const current = useTables((tables) => tables.current)
  return (
    <header className="bar table-bar">
      <TableChoice />
      <span className="fill" />
      {current && <TableActions table={current} />}
    </header>
  )
}

export function TableTools({ table, shownCount }: { table: Grid; shownCount: number }) {
  const { text, flaggedOnly } = useTables((tables) => tables.arrangement)
  const flagged = table.rows.reduce((sum, { cells }) => sum + cells.filter(needsALook).length, 0)
  const all = table.rows.length
  return (
    <div className="row unwrapped table-tools">
      <SearchField label={t('Filter rows')} value={text} onChange={(value) => rearrange({ text: value })} />
      <Button
        icon={TriangleAlert}
        aria-label={t('Flagged: {}', flagged)}
        title={t('Only rows with a flagged cell')}
        aria-pressed={flaggedOnly}
        onClick={() => rearrange({ flaggedOnly: !flaggedOnly })}
      >
        {flagged}
      </Button>
      <span className="muted truncate fill">
        {shownCount < all ? t('{} of {}', shownCount, all) : say(counted(all, 'document'))}
      </span>
      <Button
        icon={FilePlus2}
        aria-label={t('Add documents')}
        title={t('Add documents')}
        onClick={() => useTables.setState({ dialog: { kind: 'documents' } })}
      >
        <span className="roomy">{t('Add documents')}</span>
      </Button>
      <Button
        icon={Plus}
        aria-label={t('Add a column')}
        title={t('Add a column')}
        onClick={() => useTables.setState({ dialog: { kind: 'column' } })}
      >
        <span className="roomy">{t('Add a column')}</span>
      </Button>
    </div>
  )
}
