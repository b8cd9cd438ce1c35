import { BookOpenText, CircleCheck, LoaderCircle, PenLine, RotateCw, Undo2, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { cellInWords } from '../../src-main/contract/cell-wording'
import type { Span } from '../../src-main/contract/document'
import type { CellAddress, CellDetail, Column, GridCell, GridRow } from '../../src-main/contract/table'
import { caveatsOf, isSetUpAdvice } from '../../src-main/contract/wording'
import { CitedText } from '../chat/CitedText'
import { SourceCards, SourcePlace } from '../chat/SourceCards'
import { localeOf, t } from '../preferences'
import { useLabel } from '../state/labels'
import { useStatus } from '../state/status'
import { Button } from '../ui/Button'
import { Messages } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { useCall } from '../ui/useCall'
import { glanceAt, openPlace, openSpan } from '../viewer/store'
import { askCell, editCell } from './actions'
import { useTables } from './store'
import { ValueField } from './ValueField'

/** An arrow key that is held down passes over cells without opening their documents. */
const SETTLE_MS = 90

type Props = { address: CellAddress; row: GridRow; column: Column; cell: GridCell }

function Offered({ address, label, spans }: { address: CellAddress; label: string; spans: readonly Span[] }) {
  if (spans.length === 0) return null
  return (
    <section className="source-cards" aria-label={label}>
      <h3 className="eyebrow">{label}</h3>
      {spans.map((span) => (
        <div key={String(span.lines)} className="source-card">
          <button type="button" className="source-quote" dir="auto" onClick={() => openSpan(span)}>
            {span.quote}
          </button>
          <div className="row unwrapped">
            <span className="fill">
              <SourcePlace span={span} />
            </span>
            <Button onClick={() => editCell(address, { source: { doc: span.docId, lines: span.lines } })}>
              {t('Use these lines')}
            </Button>
          </div>
        </div>
      ))}
    </section>
  )
}

function Evidence({ address, column, detail }: Pick<Props, 'address' | 'column'> & { detail: CellDetail }) {
  const { answer, sources, found, isEdited, note } = detail
  const isOpen = !isEdited && answer !== null && !detail.value && !['text', 'yes_no'].includes(column.type)
  const suggested = useCall('tables.suggest', isOpen ? address : null)
  const caveats = (answer && !isEdited ? caveatsOf(answer) : []).filter((caveat) => !isSetUpAdvice(caveat))
  return (
    <>
      <Messages kind="warning" messages={[...(note ? [note] : []), ...caveats]} />
      {isEdited && (
        <div className="row unwrapped edited-note">
          <PenLine />
          <span className="fill">
            {t('Written by a person. Pincite found: {}', cellInWords(column.type, found, localeOf()) || found.clause)}
          </span>
          <IconButton
            icon={Undo2}
            label={t('Go back to what was found')}
            onClick={() => editCell(address, { revert: true })}
          />
        </div>
      )}
      {answer?.status === 'answered' && !isEdited ? (
        <div className={answer.mode === 'quote' ? 'quotation' : undefined}>
          <CitedText {...answer} />
        </div>
      ) : (
        <SourceCards label={t('Source')} spans={sources} />
      )}
      <Offered address={address} label={t('Lines with a value of this type')} spans={suggested ?? []} />
      <Offered
        address={address}
        label={t('Nearest text, which is not an answer')}
        spans={sources.length === 0 ? (answer?.nearest ?? []) : []}
      />
      <p className="muted">{t('To point this cell at other lines, select them in the document.')}</p>
    </>
  )
}

function Asking({ address, cell }: Pick<Props, 'address' | 'cell'>) {
  const [stopper, setStopper] = useState<AbortController | null>(null)
  const hasModel = useStatus(({ status }) => Boolean(status?.models.chat))
  function ask(whole: boolean): void {
    const started = new AbortController()
    setStopper(started)
    void askCell(address, whole, started.signal).then(() => setStopper(null))
  }
  if (stopper)
    return (
      <Button onClick={({ detail: clicks }) => clicks > 1 || stopper.abort()}>
        <LoaderCircle className="spin" /> {t('Stop')}
      </Button>
    )
  const readAll = () => (hasModel ? ask(true) : openPlace(address.doc, { place: { at: 1, offset: 0 } }))
  return (
    <>
      <Button icon={RotateCw} onClick={() => ask(false)}>
        {t('Ask again')}
      </Button>
      {cell.state === 'not_found' && (
        <Button icon={BookOpenText} onClick={readAll}>
          {hasModel ? t('Read everything') : t('Read it yourself')}
        </Button>
      )}
    </>
  )
}

function Panel({ address, row, column, cell }: Props) {
  const detail = useCall('tables.cell', address, JSON.stringify(cell), SETTLE_MS)
  const label = useLabel(row)
  const source = detail?.sources.find(({ removed }) => !removed)
  const shown = detail && `${source?.docId} ${source?.lines}`
  useEffect(() => {
    if (shown) glanceAt(row.docId, source)
  }, [shown])
  return (
    <section className="cell-panel" aria-label={t('Cell')}>
      <header className="row unwrapped">
        <div className="fill">
          <h2 className="clamped" dir="auto">
            {column.question}
          </h2>
          <p className="muted truncate">{label}</p>
        </div>
        <IconButton icon={X} label={t('Close')} onClick={() => useTables.setState({ chosen: null })} />
      </header>
      <div className="row cell-actions">
        <ValueField address={address} column={column} cell={cell} />
        <Button
          icon={CircleCheck}
          aria-pressed={cell.isReviewed}
          onClick={() => editCell(address, { isReviewed: !cell.isReviewed })}
        >
          {t('Reviewed')}
        </Button>
      </div>
      <div className="scroll stack">
        {cell.state === 'not_found' && (
          <div className="row">
            <Asking address={address} cell={cell} />
          </div>
        )}
        {detail && <Evidence address={address} column={column} detail={detail} />}
        {cell.state !== 'not_found' && (
          <div className="row">
            <Asking address={address} cell={cell} />
          </div>
        )}
      </div>
    </section>
  )
}

/** The chosen cell in full, and what can be done with it. */
export function CellPanel() {
  const table = useTables(({ current }) => current)
  const chosen = useTables((tables) => tables.chosen)
  const row = table?.rows.find(({ docId }) => docId === chosen?.doc)
  const at = table?.columns.findIndex(({ id }) => id === chosen?.column) ?? -1
  const column = table?.columns[at]
  const cell = row?.cells[at]
  if (!table || !chosen || !row || !column || !cell) return null
  return (
    <Panel
      key={`${chosen.doc} ${chosen.column}`}
      address={{ id: table.id, ...chosen }}
      row={row}
      column={column}
      cell={cell}
    />
  )
}
