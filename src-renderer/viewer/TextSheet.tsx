import { Fragment, type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { t } from '../preferences'
import { Blocks } from '../ui/Blocks'
import { openNote, useHighlights } from './highlights'
import { useViewer } from './store'
import { type Stretch, stretchesOf } from './stretches'
import { type Finding, isUnder, useMarks } from './useMarks'

const ESTIMATED_LINE_PIXELS = 34

/** It scrolls when `key` changes. */
export type ScrollTo = { line: number; block: 'start' | 'center'; key: unknown }
type Props = {
  view: DocumentView
  label: string
  scrollTo: ScrollTo
  scale?: number
  finding?: Finding
  onTopLine?(n: number): void
}

function WhenNear({ lineCount, isWanted, children }: { lineCount: number; isWanted: boolean; children(): ReactNode }) {
  const holder = useRef<HTMLDivElement>(null)
  const [wasNear, setNear] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { root: holder.current?.closest('.scroll'), rootMargin: '1500px' },
    )
    if (holder.current) observer.observe(holder.current)
    return () => observer.disconnect()
  }, [])
  const isDrawn = wasNear || isWanted
  return (
    <div ref={holder} className="stretch" style={isDrawn ? undefined : { height: lineCount * ESTIMATED_LINE_PIXELS }}>
      {isDrawn && children()}
    </div>
  )
}

/** A text file exactly as it was written, with what stands between its lines. */
function Verbatim({
  view: { lines, plainText },
  stretch,
  classOf,
}: {
  view: DocumentView
  stretch: Stretch
  classOf(n: number): string | undefined
}) {
  const text = plainText ?? ''
  const endOf = (n: number) => lines[n - 1]?.offsets?.[1] ?? 0
  return (
    <pre>
      {lines.slice(stretch.first - 1, stretch.last).map(({ n, offsets: [start, end] = [0, 0] }) => (
        <Fragment key={n}>
          {n === stretch.first
            ? text.slice(endOf(n - 1), start).replace(/^\s*?\n/, '')
            : text.slice(endOf(n - 1), start)}
          <span className={classOf(n)} data-line={n}>
            {text.slice(start, end)}
          </span>
        </Fragment>
      ))}
      {stretch.last === lines.length && text.slice(endOf(stretch.last))}
    </pre>
  )
}

/** A document's text, of any length, with its cited lines marked. */
export function TextSheet({ view, label, scrollTo: { line, block, key }, scale = 1, finding, onTopLine }: Props) {
  const scroller = useRef<HTMLElement>(null)
  const highlight = useViewer((viewer) => viewer.highlight)
  const stretches = useMemo(() => stretchesOf(view), [view])
  const drawn = useMarks(scroller, useHighlights(view.docId), finding)
  const openNoteAt = (click: MouseEvent) =>
    openNote(drawn.current.findLast(({ ranges }) => ranges.some((range) => isUnder(click, range.getClientRects())))?.id)
  // Only a new request scrolls.
  useEffect(() => {
    if (line > 1) scroller.current?.querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block })
    else scroller.current?.scrollTo({ top: 0 })
  }, [key])

  function reportTopLine() {
    const top = scroller.current?.getBoundingClientRect().top ?? 0
    const isBelow = (element: Element) => element.getBoundingClientRect().bottom > top + 4
    const stretch = [...(scroller.current?.querySelectorAll('.stretch') ?? [])].find(isBelow)
    const first = [...(stretch?.querySelectorAll<HTMLElement>('[data-line]') ?? [])].find(isBelow)
    if (first) onTopLine?.(Number(first.dataset.line))
  }
  const classOf = (n: number) => (highlight && n >= highlight.lines[0] && n <= highlight.lines[1] ? 'cited' : undefined)
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroll text-frame" ref={scroller} tabIndex={0} aria-label={label} onScrollEnd={reportTopLine}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard reaches notes in their pane */}
      <article className={`sheet ${view.format}`} style={{ zoom: scale }} onClick={openNoteAt}>
        {stretches.map((stretch, i) => (
          <WhenNear
            key={stretch.first}
            lineCount={stretch.last - stretch.first + 1}
            isWanted={line >= stretch.first && line <= stretch.last}
          >
            {() => (
              <>
                {stretch.page !== null && stretch.page !== stretches[i - 1]?.page && (
                  <p className="page-break">
                    {t(
                      view.format === 'slides' ? 'Slide {}' : 'Page {}',
                      view.pages[stretch.page - 1]?.label ?? stretch.page,
                    )}
                  </p>
                )}
                {view.plainText === null ? (
                  <Blocks
                    blocks={stretch.blocks}
                    lines={view.lines}
                    classOf={classOf}
                    citedColumn={highlight?.column}
                  />
                ) : (
                  <Verbatim view={view} stretch={stretch} classOf={classOf} />
                )}
              </>
            )}
          </WhenNear>
        ))}
      </article>
    </section>
  )
}
