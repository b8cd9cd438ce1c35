import type { Span } from '../../contract/document'
import type { CitationStyle, Cited } from '../../contract/reference'
import { CitationStyle as Styles } from '../../contract/reference'
import type { Locale } from '../../contract/translate'
import { referenceOf } from '../../contract/wording'
import { formatNotice } from '../../contract/words'
import type { Db } from '../store/connection'
import { getFurniture } from '../store/content'
import { getDocument } from '../store/documents'
import { type ReferenceItem, referenceItems } from '../store/references'
import { getSetting } from '../store/settings'
import { successorOf } from '../store/successions'
import { printedNumbers } from '../text/document/printed-pages'
import { titleFromName } from '../text/document/title'
import { ownItemOf } from './items'

export type Styled = { style?: CitationStyle; language: Locale }
/** A document, and for a citation the place in it. */
type Cite = Pick<Span, 'docId' | 'doc'>

export const styleOf = (db: Db) => Styles.catch('plain').parse(getSetting(db, 'citationStyle'))

function itemsFor(db: Db, cites: readonly Cite[]): (ReferenceItem & { id: string })[] {
  const saved = referenceItems(db)
  return [...new Map(cites.map(({ docId, doc }) => [docId, doc]))].map(([id, name]) => {
    const record = getDocument(db, id) ?? { paper: null, title: titleFromName(name), name, named: false }
    const latest = getDocument(db, id)?.current ? id : (successorOf(db, id) ?? id)
    const item = saved.get(latest) ?? saved.get(id) ?? ownItemOf(record)
    return { ...item, title: item.title ?? titleFromName(name), id }
  })
}

/** A reader of the published paper knows its pages by their printed numbers. */
function pagesOf({ page, pageLabel, boxes }: Span, printed: ReadonlyMap<number, string>): string | null {
  if (page === null) return null
  const first = printed.get(page) ?? pageLabel ?? String(page)
  const more = Math.max(page, ...boxes.map((box) => box.page)) - page
  return more > 0 && /^\d+$/.test(first) ? `${first}–${Number(first) + more}` : first
}

function locatorOf(span: Span, pages: string | null, style: CitationStyle): object {
  if (style !== 'legal')
    return pages ? { locator: pages, label: 'page' } : { suffix: span.section ? `, ${span.section}` : '' }
  const isNumbered = /§|第.+[条條]|\b(?:rows?|lines?) \d/.test(span.section ?? '')
  const section = (isNumbered || !pages) && span.section?.replace(/§(?=\S)/, '§ ')
  return { locator: [section, pages && `at ${pages}`].filter(Boolean).join(', '), label: 'page' }
}

async function engineFor(db: Db, cites: readonly Cite[], style: Exclude<CitationStyle, 'plain'>) {
  return (await import('./processor')).processorOver(itemsFor(db, cites), style)
}

/** The plain style has no bibliography of its own, so this gives APA's for it. */
export async function bibliographyOf(db: Db, documents: readonly Cite[], style = styleOf(db)): Promise<string[]> {
  return documents.length > 0 ? (await engineFor(db, documents, style === 'plain' ? 'apa' : style)).bibliography() : []
}

export async function citeSpans(
  db: Db,
  spans: readonly Span[],
  { style = styleOf(db), language }: Styled,
): Promise<Cited> {
  if (style === 'plain' || spans.length === 0)
    return {
      citations: spans.map((span) => referenceOf(span, (said) => formatNotice(language, said))),
      bibliography: [],
    }
  const engine = await engineFor(db, spans, style)
  const docIds = new Set(spans.map(({ docId }) => docId))
  const printed = new Map(Array.from(docIds, (id) => [id, printedNumbers(getFurniture(db, id))]))
  const citations = spans.map((span) => {
    const pages = pagesOf(span, printed.get(span.docId) ?? new Map())
    return engine.cite({ id: span.docId, ...locatorOf(span, pages, style) })
  })
  return { citations, bibliography: engine.bibliography() }
}
