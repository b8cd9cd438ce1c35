import './table.css'
import { useMemo } from 'react'
import type { Grid } from '../../src-main/contract/table'
import { useLayout } from '../layout'
import { t } from '../preferences'
import { Progress } from '../ui/Progress'
import { arrange } from './arrange'
import { CellPanel } from './CellPanel'
import { ColumnDialog } from './ColumnDialog'
import { DocumentsDialog } from './DocumentsDialog'
import { FilterDialog } from './FilterDialog'
import { NewTable } from './NewTable'
import { useTables } from './store'
import { TableBar, TableTools } from './TableBar'
import { TableGrid } from './TableGrid'

function Review({ table }: { table: Grid }) {
  const arrangement = useTables((tables) => tables.arrangement)
  const dialog = useTables((tables) => tables.dialog)
  const isWide = useLayout((layout) => layout.isWide)
  const rows = useMemo(() => arrange(table, arrangement), [table, arrangement])
  return (
    <>
      <TableTools table={table} shownCount={rows.length} />
      <TableGrid table={table} rows={rows} />
      {!isWide && <CellPanel />}
      {dialog?.kind === 'column' && <ColumnDialog id={table.id} column={dialog.column} />}
      {dialog?.kind === 'filter' && <FilterDialog table={table} column={dialog.column} />}
      {dialog?.kind === 'documents' && <DocumentsDialog table={table} />}
    </>
  )
}

function Filling() {
  const filling = useTables((tables) => tables.filling)
  return (
    filling && (
      <div className="table-progress">
        <Progress {...filling} />
      </div>
    )
  )
}

export function TablePane() {
  const current = useTables((tables) => tables.current)
  return (
    <section className="pane table-pane" aria-label={t('Table')}>
      <TableBar />
      {current ? <Review key={current.id} table={current} /> : <NewTable />}
      <Filling />
    </section>
  )
}
