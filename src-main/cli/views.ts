import stringWidth from 'string-width'
import type { Answer, Checked, Coverage, Sentence } from '../contract/answer'
import type { Citation, Span } from '../contract/document'
import type { Kept, Listed } from '../contract/library'
import type { Found } from '../contract/methods'
import { count, describeSupport, formatBytes, isLabelled, labelOf, pageReference } from '../contract/wording'
import { type InEnglish, inEnglish } from '../contract/words'
import { toMarkdown } from '../core/text/document/markdown'
import { inert, oneLine } from './inert'
import { paint } from './terminal'

// Results as a person reads them.

export function columns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = (cells[0] ?? []).map((_, i) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[i] ?? '')), 0),
  )
  return cells
    .map((row) =>
      row
        .map((cell, i) => cell + ' '.repeat((widths[i] ?? 0) - stringWidth(cell)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

export function placeOf(span: Span): string {
  const [first, last] = span.lines
  const sectionGivesLines = /(?:^|, )lines? \d[\d–]*$/.test(span.section ?? '')
  const range = first === last ? `line ${first}` : `lines ${first}–${last}`
  const ownLines = sectionGivesLines ? null : range
  const position = pageReference(span, inEnglish) ?? ownLines
  return oneLine([span.doc, position, span.section].filter(Boolean).join(', '))
}

const ROWS_SHOWN = 10

function shortened(rows: string): string {
  const all = rows.split('\n')
  return all.length > ROWS_SHOWN ? [...all.slice(0, ROWS_SHOWN), '…'].join('\n') : rows
}

export const quoted = (label: string, span: Span) =>
  `${paint('cyan', label)} ${paint('bold', placeOf(span))}\n${inert(span.quote).replace(/^/gm, '    ')}`

const citationsView = (citations: readonly Citation[]) =>
  citations.map((citation) => quoted(`[${citation.n}]`, citation)).join('\n')

/** A sum over a sheet cites hundreds of rows. */
function withFewRows(citations: readonly Citation[]): string {
  const rows = citations.filter(({ section }) => /\brows? [\d–]+$/.test(section ?? '')).slice(ROWS_SHOWN)
  const shown = citations
    .filter((citation) => !rows.includes(citation))
    .map((citation) => ({
      ...citation,
      quote: /\brows /.test(citation.section ?? '') ? shortened(citation.quote) : citation.quote,
    }))
  return [citationsView(shown), rows.length > 0 && paint('dim', `${count(rows.length, 'more citation')} with --json`)]
    .filter(Boolean)
    .join('\n')
}

const LABEL_COLOURS = { supported: 'dim', partial: 'yellow', unsupported: 'red', unchecked: 'dim' } as const

function markers(sentence: InEnglish<Sentence>): string {
  const { citations, support, reason, note } = sentence
  const numbers = citations.length > 0 ? ` ${paint('cyan', `[${citations.join(', ')}]`)}` : ''
  const said = [isLabelled(sentence) && labelOf(sentence), reason !== 'no_claim' && note].filter(Boolean).join('. ')
  return said ? `${numbers} ${paint(LABEL_COLOURS[support], `(${inert(said)})`)}` : numbers
}

const coverageView = (coverage: InEnglish<Coverage>) =>
  paint('dim', [`Query: ${oneLine(coverage.query)}`, describeCoverage(coverage), ...coverage.leftOut].join('\n'))

export const citedText = ({ blocks, sentences }: Pick<InEnglish<Answer>, 'blocks' | 'sentences'>) =>
  toMarkdown(
    blocks,
    sentences.map((sentence) => ({ ...sentence, suffix: markers(sentence) })),
    inert,
  )

export const checkedView = (checked: InEnglish<Checked>) =>
  [citedText(checked), citationsView(checked.citations), paint('bold', describeSupport(checked.sentences, inEnglish))]
    .filter(Boolean)
    .join('\n\n')

export function answerView({
  status,
  mode,
  blocks,
  sentences,
  citations,
  nearest,
  absence,
  coverage,
  chat,
}: InEnglish<Answer>): string {
  const isQuotation = status === 'answered' && mode === 'quote' && citations.length > 0
  return [
    `${isQuotation ? `${paint('dim', 'Quoted from the documents:')}\n` : ''}${citedText({ blocks, sentences })}`,
    withFewRows(citations),
    nearest.length > 0 &&
      `Nearest text, which is not an answer:\n${nearest.map((span) => quoted('-', span)).join('\n')}`,
    absence === 'passages' && mode !== 'whole' && 'To have a chat model read everything, ask again with --mode whole.',
    [coverage && coverageView(coverage), chat && paint('dim', `Follow up with --chat ${oneLine(chat)}`)]
      .filter(Boolean)
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export const foundView = ({ hits }: InEnglish<Found>) =>
  hits.map((hit, i) => quoted(`${i + 1}.`, hit)).join('\n\n') || 'Nothing matches.'

export function listView(documents: readonly InEnglish<Listed>[]): string {
  if (documents.length === 0) return 'The library is empty. Add files with: pincite add PATH'
  const rows = documents.map(({ docId, doc, pageCount, bytes, state, indexed, warnings }) => [
    docId,
    doc,
    String(pageCount ?? ''),
    formatBytes(bytes),
    `${state === 'indexing' ? `keywords, ${Math.floor(indexed * 100)}% of vectors` : state}${warnings.length > 0 ? ` (${warnings.join(' ')})` : ''}`,
  ])
  return columns([['ID', 'DOCUMENT', 'PAGES', 'SIZE', 'STATE'], ...rows])
}

export const keptView = (kept: readonly Kept[]) =>
  kept.length === 0
    ? 'None.'
    : columns([['ID', 'DOCUMENT', 'SIZE'], ...kept.map(({ docId, doc, bytes }) => [docId, doc, formatBytes(bytes)])])

/** "Searched 3 documents. Read 5 lines of lease.pdf." */
function describeCoverage({ documentsSearched, read }: InEnglish<Coverage>): string {
  const parts = read.map(({ doc, lines, totalLines }) =>
    lines === totalLines ? `all of ${doc}` : `${count(lines, 'line')} of ${doc}`,
  )
  return `Searched ${count(documentsSearched, 'document')}.${parts.length > 0 ? ` Read ${parts.join(', ')}.` : ''}`
}
