import { cellInWords, titleOf } from '../../src-main/contract/cell-wording'
import type { Column, ColumnType, Grid } from '../../src-main/contract/table'
import { localeOf, t } from '../preferences'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Labelled } from '../ui/Labelled'
import { closeDialog, rearrange } from './actions'
import { arrange, type Filter, keyOf, NO_FILTER, UNARRANGED } from './arrange'
import { useTables } from './store'

const RANGES: Partial<Record<ColumnType, { input: string; from: string; to: string }>> = {
  date: { input: 'date', from: 'From', to: 'To' },
  amount: { input: 'number', from: 'At least', to: 'At most' },
  duration: { input: 'number', from: 'At least (days)', to: 'At most (days)' },
}

/** Each value that the column holds, in order, with how often. */
function valuesIn(table: Grid, column: Column): { key: string; label: string; count: number }[] {
  const at = table.columns.findIndex(({ id }) => id === column.id)
  const cells = arrange(table, { ...UNARRANGED, sort: { column: column.id, way: 1 } }).flatMap(
    (row) => row.cells[at] ?? [],
  )
  return [...Map.groupBy(cells, (cell) => keyOf(cell, column))].map(([key, own]) => {
    const isFoundText = key === 'found' && column.type === 'text'
    return {
      key,
      count: own.length,
      label: isFoundText || !own[0] ? t('Found') : cellInWords(column.type, own[0], localeOf()),
    }
  })
}

export function FilterDialog({ table, column }: { table: Grid; column: Column }) {
  const filters = useTables(({ arrangement }) => arrangement.filters)
  const filter = filters[column.id] ?? NO_FILTER
  const range = RANGES[column.type]
  function change(to: Partial<Filter>): void {
    const next = { ...filter, ...to }
    rearrange({
      filters: { ...filters, [column.id]: JSON.stringify(next) === JSON.stringify(NO_FILTER) ? undefined : next },
    })
  }
  const toggle = (key: string) => change({ hidden: [...new Set(filter.hidden).symmetricDifference(new Set([key]))] })
  return (
    <Dialog title={titleOf(column)} className="question-dialog" onClose={closeDialog}>
      {column.type === 'text' && (
        <Labelled label={t('Contains')}>
          <input
            className="field"
            dir="auto"
            value={filter.text}
            onChange={({ target }) => change({ text: target.value })}
          />
        </Labelled>
      )}
      {range && (
        <div className="side-by-side-fields">
          {(['from', 'to'] as const).map((end) => (
            <Labelled key={end} label={t(range[end])}>
              <input
                className="field"
                type={range.input}
                step="any"
                value={filter[end]}
                onChange={({ target }) => change({ [end]: target.value })}
              />
            </Labelled>
          ))}
        </div>
      )}
      <ul className="tick-list" aria-label={t('Values')}>
        {valuesIn(table, column).map(({ key, label, count }) => (
          <li key={key}>
            <label className="row unwrapped">
              <input type="checkbox" checked={!filter.hidden.includes(key)} onChange={() => toggle(key)} />
              <span className="truncate fill">{label}</span>
              <span className="muted">{count}</span>
            </label>
          </li>
        ))}
      </ul>
      <div className="row end">
        <Button onClick={() => change(NO_FILTER)}>{t('Show all')}</Button>
        <Button className="primary" onClick={closeDialog}>
          {t('Done')}
        </Button>
      </div>
    </Dialog>
  )
}
