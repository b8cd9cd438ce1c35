import { useVirtualizer } from '@tanstack/react-virtual'
import { CircleCheck, History, PenLine, TriangleAlert, X } from 'lucide-react'
import { type CSSProperties, type KeyboardEvent, memo, useEffect, useRef } from 'react'
import { cellInWords, needsALook } from '../../src-main/contract/cell-wording'
import type { Column, Grid, GridCell, GridRow } from '../../src-main/contract/table'
import { focusOn } from '../layout'
import { localeOf, say, t } from '../preferences'
import { useLabel } from '../state/labels'
import { IconButton } from '../ui/IconButton'
import { editCell, removeRow } from './actions'
import { GridHeader } from './GridHeader'
import { type Chosen, useTables } from './store'

const PIXELS = { row: 66, header: 44, names: 170 }
const ROWS_PER_PAGE = 8

const choose = (chosen: Chosen | null) => useTables.setState({ chosen })
const idOf = ({ doc, column }: Chosen) => `cell-${doc}-${column}`

function Marks({ cell }: { cell: GridCell }) {
  const marks = [
    needsALook(cell) && cell.note && { Icon: TriangleAlert, name: 'flagged', label: say(cell.note) },
    cell.isOutdated && { Icon: History, name: 'outdated', label: t('Out of date') },
    cell.isEdited && { Icon: PenLine, name: 'edited', label: t('Written by a person') },
    cell.isReviewed && { Icon: CircleCheck, name: 'reviewed', label: t('Reviewed') },
  ].flatMap((mark) => mark || [])
  return marks.map(({ Icon, name, label }) => (
    <span key={name} className={`cell-mark ${name}`} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  ))
}

type CellProps = { cell: GridCell; column: Column; doc: string; isChosen: boolean }

function Cell({ cell, column, doc, isChosen }: CellProps) {
  const address = { doc, column: column.id }
  const value = cellInWords(column.type, cell, localeOf())
  const classes = [
    cell.value ? 'valued' : 'valueless',
    cell.isEdited && 'edited',
    needsALook(cell) && 'flagged',
    column.type,
  ]
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useAriaPropsSupportedByRole: it is a cell of a grid, which takes the keys
    <td
      id={idOf(address)}
      className={classes.filter(Boolean).join(' ')}
      aria-selected={isChosen}
      onClick={() => choose(address)}
    >
      <div>
        <span className="cell-marks">
          <Marks cell={cell} />
        </span>
        {value && (
          <span className="cell-value" dir="auto">
            {value}
          </span>
        )}
        <span className="cell-clause" dir="auto">
          {cell.clause}
        </span>
      </div>
    </td>
  )
}

type RowProps = {
  id: number
  row: GridRow
  index: number
  columns: readonly Column[]
  chosenColumn: number | undefined
}

const Row = memo(function Row({ id, row, index, columns, chosenColumn }: RowProps) {
  const label = useLabel(row)
  return (
    <tr aria-rowindex={index + 2}>
      <th scope="row" title={label}>
        <span className="clamped">{label}</span>
        <IconButton
          icon={X}
          tabIndex={-1}
          label={t('Take {} out of the table?', label)}
          onClick={() => removeRow(id, row)}
        />
      </th>
      {columns.map(
        (column, i) =>
          row.cells[i] && (
            <Cell
              key={column.id}
              cell={row.cells[i]}
              column={column}
              doc={row.docId}
              isChosen={column.id === chosenColumn}
            />
          ),
      )}
    </tr>
  )
})

/** How far a key moves, down and to the right. */
function stepOf({ key, ctrlKey, metaKey }: KeyboardEvent): [number, number] | undefined {
  const far = Number.POSITIVE_INFINITY
  const down = ctrlKey || metaKey ? far : 0
  const steps: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-ROWS_PER_PAGE, 0],
    PageDown: [ROWS_PER_PAGE, 0],
    Home: [-down, -far],
    End: [down, far],
  }
  return steps[key]
}

const within = <T,>(items: readonly T[], index: number) => items[Math.max(0, Math.min(items.length - 1, index))]

/** Only the rows in view are drawn. The focus stays on the grid, which names the chosen cell. */
export function TableGrid({ table, rows }: { table: Grid; rows: readonly GridRow[] }) {
  const { id, columns } = table
  const chosen = useTables((tables) => tables.chosen)
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => PIXELS.row,
    paddingStart: PIXELS.header,
    scrollPaddingStart: PIXELS.header,
    overscan: 3,
    useFlushSync: false,
  })
  const rowAt = rows.findIndex(({ docId }) => docId === chosen?.doc)
  const columnAt = columns.findIndex((column) => column.id === chosen?.column)
  useEffect(() => {
    const frame = scroller.current
    if (!frame || rowAt < 0) return
    list.scrollToIndex(rowAt)
    // The row may not be drawn yet, but its column's header is.
    const header = frame.querySelectorAll<HTMLElement>('thead th')[columnAt + 1]
    const { offsetLeft = 0, offsetWidth = 0 } = header ?? {}
    frame.scrollLeft = Math.min(
      offsetLeft - PIXELS.names,
      Math.max(frame.scrollLeft, offsetLeft + offsetWidth - frame.clientWidth),
    )
  }, [chosen])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return
    const step = stepOf(event)
    const row = rows[rowAt]
    const cell = rows[rowAt]?.cells[columnAt]
    if (step) {
      const [down, right] = row ? step : [0, 0]
      const next = within(rows, rowAt + down)
      const column = within(columns, columnAt + right)
      if (next && column) choose({ doc: next.docId, column: column.id })
    } else if (event.key === 'Escape') choose(null)
    else if (event.key === 'Enter' || event.key === 'F2') focusOn('cell-value')
    else if (event.key === 'Delete' && row) void removeRow(id, row)
    else if (event.key === ' ' && chosen && cell) void editCell({ id, ...chosen }, { isReviewed: !cell.isReviewed })
    else return
    event.preventDefault()
  }

  const items = list.getVirtualItems()
  const sizes = {
    '--row': `${PIXELS.row}px`,
    '--header': `${PIXELS.header}px`,
    '--names': `${PIXELS.names}px`,
    '--columns': columns.length,
  }
  return (
    <div className="scroll grid-frame" ref={scroller} style={sizes as CSSProperties}>
      <div style={{ height: list.getTotalSize() }}>
        <table
          id="review-grid"
          className="review-grid"
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is the element for a grid
          role="grid"
          tabIndex={0}
          aria-label={table.name}
          aria-rowcount={rows.length + 1}
          aria-activedescendant={chosen && items.some(({ index }) => index === rowAt) ? idOf(chosen) : undefined}
          onKeyDown={onKeyDown}
        >
          <GridHeader table={table} />
          <tbody style={{ paddingTop: (items[0]?.index ?? 0) * PIXELS.row }}>
            {items.map(
              ({ index }) =>
                rows[index] && (
                  <Row
                    key={rows[index].docId}
                    id={id}
                    row={rows[index]}
                    index={index}
                    columns={columns}
                    chosenColumn={index === rowAt ? chosen?.column : undefined}
                  />
                ),
            )}
          </tbody>
        </table>
        {rows.length === 0 && <p className="empty muted">{t('Nothing matches.')}</p>}
      </div>
    </div>
  )
}
