import {
  ArrowDown,
  ArrowUp,
  Calendar,
  ChevronDown,
  Clock,
  Coins,
  Funnel,
  List,
  type LucideIcon,
  Pencil,
  Text,
  ToggleLeft,
  Trash2,
} from 'lucide-react'
import { titleOf } from '../../src-main/contract/cell-wording'
import type { Column, ColumnType, Grid } from '../../src-main/contract/table'
import { t } from '../preferences'
import { Menu, type MenuItem } from '../ui/Menu'
import { rearrange, removeColumn } from './actions'
import { useTables } from './store'

const ICONS: Record<ColumnType, LucideIcon> = {
  text: Text,
  yes_no: ToggleLeft,
  date: Calendar,
  amount: Coins,
  duration: Clock,
  choice: List,
}
const WAYS = [
  { way: 1, label: 'Sort ascending', icon: ArrowUp, name: 'ascending' },
  { way: -1, label: 'Sort descending', icon: ArrowDown, name: 'descending' },
] as const

function columnItems({ id, columns }: Grid, column: Column): MenuItem[] {
  return [
    { label: t('Filter…'), icon: Funnel, onSelect: () => useTables.setState({ dialog: { kind: 'filter', column } }) },
    {
      label: t('Edit column…'),
      icon: Pencil,
      onSelect: () => useTables.setState({ dialog: { kind: 'column', column } }),
    },
    ...(columns.length > 1
      ? [{ label: t('Delete column'), icon: Trash2, onSelect: () => removeColumn(id, column) }]
      : []),
  ]
}

/** Without a column, it is the header of the documents' names. */
function ColumnHeader({ table, column }: { table: Grid; column?: Column }) {
  const { sort, filters } = useTables((tables) => tables.arrangement)
  const id = column?.id ?? null
  const sorted = WAYS.find(({ way }) => sort?.column === id && sort.way === way)
  const sorting = WAYS.map(({ way, label, icon }) => ({
    label: t(label),
    icon,
    checked: sorted?.way === way,
    onSelect: () => rearrange({ sort: sorted?.way === way ? null : { column: id, way } }),
  }))
  const TypeIcon = column && ICONS[column.type]
  const Arrow = sorted?.icon ?? ChevronDown
  return (
    <th scope="col" aria-sort={sorted?.name}>
      <Menu groups={() => [sorting, column ? columnItems(table, column) : []]}>
        <button type="button" title={column?.question}>
          {TypeIcon && <TypeIcon />}
          <span className="clamped fill" dir="auto">
            {column ? titleOf(column) : t('Document')}
          </span>
          {column && filters[column.id] && (
            <Funnel className="in-use" role="img" aria-hidden={false} aria-label={t('Filtered')} />
          )}
          <Arrow className={sorted ? 'in-use' : undefined} />
        </button>
      </Menu>
    </th>
  )
}

export const GridHeader = ({ table }: { table: Grid }) => (
  <thead>
    <tr aria-rowindex={1}>
      <ColumnHeader table={table} />
      {table.columns.map((column) => (
        <ColumnHeader key={column.id} table={table} column={column} />
      ))}
    </tr>
  </thead>
)
