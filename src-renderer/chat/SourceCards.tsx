import type { Span } from '../../src-main/contract/document'
import { pageReference, sectionOf } from '../../src-main/contract/wording'
import { say } from '../preferences'
import { useLabel } from '../state/labels'
import { openSpan } from '../viewer/store'

/** With `withWords`, the first words tell it from others where the document gives it no page or clause. */
export function SourcePlace({ span, withWords = false }: { span: Span; withWords?: boolean }) {
  const label = useLabel(span)
  const isVague = !/§|第.+[条條]|\brows? \d/.test(span.section ?? '') && span.page === null
  const page = pageReference(span, say)
  return (
    <span className="source-place">
      <strong className="truncate">{label}</strong>
      {page && <span>{page}</span>}
      {span.section && !(withWords && isVague) && (
        <span className="truncate source-section">{sectionOf(span, say)}</span>
      )}
      {withWords && isVague && (
        <span className="truncate source-section" dir="auto">
          {[sectionOf(span, say), span.quote].filter(Boolean).join(': ')}
        </span>
      )}
    </span>
  )
}

/** Source lines shown whole, each a click away from its place. */
export function SourceCards({ label, spans }: { label: string; spans: readonly Span[] }) {
  if (spans.length === 0) return null
  return (
    <section className="source-cards" aria-label={label}>
      <h3 className="eyebrow">{label}</h3>
      {spans.map((span) => (
        <button
          key={`${span.docId}:${span.lines}`}
          type="button"
          className="source-card"
          onClick={() => openSpan(span)}
        >
          <span className="source-quote" dir="auto">
            {span.quote}
          </span>
          <SourcePlace span={span} />
        </button>
      ))}
    </section>
  )
}
