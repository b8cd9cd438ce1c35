import { Fragment, type ReactNode } from 'react'
import type { Aside, Mark, TextState } from '../../src-main/contract/document'
import { t } from '../preferences'
import { Formula } from './Formula'

const TAGS = { strong: 'strong', emphasis: 'em', code: 'code', delete: 'del', raised: 'sup' } as const

export const TEXT_STATES: Record<TextState, string> = {
  struck: 'Struck out',
  deleted: 'Deleted',
  hidden: 'Hidden',
  covered: 'Painted over',
  reading: 'Reading aid',
  watermark: 'Watermark',
}

/** Text that is not in force. It cannot be selected, so that a copy holds only what is. */
export function AsideText({ aside: { text, state, apart } }: { aside: Aside }) {
  const Tag = state === 'struck' || state === 'deleted' ? 'del' : 'span'
  const label = t(TEXT_STATES[state])
  return (
    <Tag className={`aside ${state}${apart ? ' apart' : ''}`} title={label} data-state={label}>
      {text}
    </Tag>
  )
}

type Props = { text: string; marks?: readonly Mark[]; asides?: readonly Aside[] }

export function StyledText({ text, marks = [], asides = [] }: Props) {
  const placeOf = ({ at }: Aside) => Math.min(at, text.length)
  const edges = [0, ...marks.flatMap(({ start, end }) => [start, end]), ...asides.map(placeOf)]
  const cuts = [...new Set(edges)].sort((a, b) => a - b)
  return cuts.map((at, i) => {
    const piece = text.slice(at, cuts[i + 1])
    const own = marks.filter(({ start, end }) => start <= at && at < end)
    const isRaised = own.some(({ style }) => style === 'raised')
    return (
      <Fragment key={at}>
        {[...asides.entries()].map(([k, aside]) => placeOf(aside) === at && <AsideText key={k} aside={aside} />)}
        {own.reduce<ReactNode>(
          (inner, { style }) => {
            if (style === 'math') return <Formula tex={piece} />
            const Tag = TAGS[style]
            return <Tag>{inner}</Tag>
          },
          isRaised ? piece.replace(/^\^/, '') : piece,
        )}
      </Fragment>
    )
  })
}
