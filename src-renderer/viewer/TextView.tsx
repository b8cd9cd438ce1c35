import { useEffect, useRef } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { Blocks } from '../ui/Blocks'
import type { Highlight } from './store'

type Props = { view: DocumentView; highlight: Highlight | null }

/** A text file exactly as it was written. */
function PlainText({ view: { lines, plainText }, highlight }: Props) {
  const text = plainText ?? ''
  const start = highlight ? lines[highlight.lines[0] - 1]?.offsets?.[0] : undefined
  const end = highlight ? lines[highlight.lines[1] - 1]?.offsets?.[1] : undefined
  if (start === undefined || end === undefined) return <pre>{text}</pre>
  return (
    <pre>
      {text.slice(0, start)}
      <span className="cited">{text.slice(start, end)}</span>
      {text.slice(end)}
    </pre>
  )
}

export function TextView({ view, highlight }: Props) {
  const sheet = useRef<HTMLElement>(null)
  useEffect(() => {
    if (highlight) sheet.current?.querySelector('.cited')?.scrollIntoView({ block: 'center' })
  }, [highlight])
  const classOf = (n: number) => (highlight && n >= highlight.lines[0] && n <= highlight.lines[1] ? 'cited' : undefined)
  return (
    <>
      <header className="bar">
        <h2 className="bar-title truncate">{view.doc}</h2>
      </header>
      <div className="scroll">
        <article className="sheet" ref={sheet}>
          {view.plainText === null ? (
            <Blocks blocks={view.blocks} lines={view.lines} classOf={classOf} />
          ) : (
            <PlainText view={view} highlight={highlight} />
          )}
        </article>
      </div>
    </>
  )
}
