import { memo } from 'react'
import type { Change, ComparedRow } from '../../src-main/contract/comparison'
import { t } from '../preferences'

const centre = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'center' })

type RowProps = { row: ComparedRow; change: Change | undefined; isChosen: boolean }

const Row = memo(({ row: { pieces, isHeading, startsParagraph }, change, isChosen }: RowProps) => {
  const isMoved = change?.kind === 'moved' || change?.isMoved
  const classes = ['compared-row', change?.kind, isHeading && 'heading', startsParagraph && 'starts']
  return (
    <div className={classes.filter(Boolean).join(' ')} aria-current={isChosen} ref={isChosen ? centre : undefined}>
      <p dir="auto">
        {isMoved && (
          <span className="eyebrow">{t('Moved from {}', change?.before?.section ?? t('another place'))}</span>
        )}
        {[...pieces.entries()].map(([i, { before, isChanged }]) =>
          isChanged && before ? <del key={i}>{before}</del> : before,
        )}
      </p>
      <p dir="auto">
        {[...pieces.entries()].map(([i, { after, isChanged }]) =>
          isChanged && after ? <ins key={i}>{after}</ins> : after,
        )}
      </p>
    </div>
  )
})

type Props = { rows: readonly ComparedRow[]; changes: readonly Change[]; chosen: number; names: [string, string] }

/** Both versions are in one scrolling area, so they cannot drift apart. */
export function SideBySide({ rows, changes, chosen, names }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be reachable by keyboard
    <section className="side-by-side scroll" aria-label={t('Both versions')} tabIndex={0}>
      <header className="compared-row">
        <strong className="truncate">{names[0]}</strong>
        <strong className="truncate">{names[1]}</strong>
      </header>
      {[...rows.entries()].map(([i, row]) => (
        <Row key={i} row={row} change={changes[row.change ?? -1]} isChosen={row.change === chosen} />
      ))}
    </section>
  )
}
