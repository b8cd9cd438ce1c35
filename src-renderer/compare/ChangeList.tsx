import { ExternalLink } from 'lucide-react'
import type { Change, Subject } from '../../src-main/contract/comparison'
import type { Span } from '../../src-main/contract/document'
import { pageReference, sectionOf } from '../../src-main/contract/wording'
import { show } from '../layout'
import { say, t } from '../preferences'
import { openSpan } from '../viewer/store'

const kindOf = (kind: Change['kind']) =>
  ({ added: t('Added'), removed: t('Deleted'), changed: t('Changed'), moved: t('Moved') })[kind]
const subjectOf = (subject: Subject) =>
  ({ figure: t('Figure'), date: t('Date'), party: t('Party'), obligation: t('Obligation') })[subject]
const placeOf = (span: Span) => [pageReference(span, say), sectionOf(span, say)].filter(Boolean).join(', ') || span.doc

function Source({ span, label }: { span: Span | null; label: string }) {
  function open(): void {
    show({ versions: null })
    if (span) openSpan(span)
  }
  return (
    span && (
      <button type="button" className="link truncate" onClick={open}>
        <ExternalLink /> {label} {placeOf(span)}
      </button>
    )
  )
}

function Words({ change: { words, before, after } }: { change: Change }) {
  if (words.length === 0) return (after ?? before)?.quote
  return [...words.entries()].map(([i, each]) => (
    <span key={i}>
      {i > 0 && '; '}
      {each.before && <del>{each.before}</del>} {each.after && <ins>{each.after}</ins>}
    </span>
  ))
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

type Props = { changes: readonly Change[]; chosen: number; onChoose(i: number): void }

export function ChangeList({ changes, chosen, onChoose }: Props) {
  return (
    <ol className="changes scroll" aria-label={t('Changes')}>
      {[...changes.entries()].map(([i, change]) => (
        <li key={i} aria-current={i === chosen} ref={i === chosen ? reveal : undefined}>
          <button type="button" onClick={() => onChoose(i)}>
            <span className="eyebrow">
              {[
                kindOf(change.kind),
                ...(change.isMoved ? [kindOf('moved')] : []),
                ...change.touches.map(subjectOf),
              ].join(' · ')}
            </span>
            <span className="change-words" dir="auto">
              <Words change={change} />
            </span>
          </button>
          {i === chosen && <Source span={change.before} label={t('Before:')} />}
          {i === chosen && <Source span={change.after} label={t('After:')} />}
        </li>
      ))}
    </ol>
  )
}
