import type { Span } from '../../src-main/contract/document'
import { pageReference, sectionOf } from '../../src-main/contract/wording'
import { say } from '../preferences'
import { openSpan } from '../viewer/store'

export function SourcePlace({ span }: { span: Span }) {
  const page = pageReference(span, say)
  return (
    <span className="source-place">
      <strong className="truncate">{span.doc}</strong>
      {page && <span>{page}</span>}
      {span.section && <span className="truncate source-section">{sectionOf(span, say)}</span>}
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
