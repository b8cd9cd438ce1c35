import type { Answer, Support } from './answer'
import type { Span } from './document'
import type { Connection } from './status'

// Phrases that the window and the terminal share.

export const count = (n: number, noun: string) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`

/** "p. 4", "pp. 4–5" or "p. iv (page 6)". Null for a format without pages. */
export function pageReference({ page, pageLabel, boxes }: Span): string | null {
  if (page === null) return null
  const lastPage = Math.max(page, ...boxes.map((box) => box.page))
  if (pageLabel && pageLabel !== String(page)) return `p. ${pageLabel} (page ${page})`
  return lastPage > page ? `pp. ${page}–${lastPage}` : `p. ${page}`
}

export const SUPPORT_LABELS: Record<Support, string> = {
  supported: 'Supported',
  partial: 'Partly supported',
  unsupported: 'Not supported',
  unchecked: 'Not checked',
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
}

/** "3 supported, 1 not supported" */
export function describeSupport(sentences: readonly { support: Support }[]): string {
  return Object.entries(SUPPORT_LABELS)
    .map(([support, label]) => ({ label, n: sentences.filter((sentence) => sentence.support === support).length }))
    .flatMap(({ label, n }) => (n > 0 ? `${n} ${label.toLowerCase()}` : []))
    .join(', ')
}

/** "2, 5–7" */
export function pageList(pages: readonly number[]): string {
  const runs: [number, number][] = []
  for (const page of pages) {
    const open = runs.at(-1)
    if (open?.[1] === page - 1) open[1] = page
    else runs.push([page, page])
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ')
}

/** A section is the document's own heading, so only the parts that we add to it are ours to translate. */
export const sectionOf = ({ section }: Span, say: (text: string) => string) =>
  (section ?? '').replace(/(?<=^|, )(?:(?:rows?|p\.) [\d–]+|Speaker notes)(?=,|$)/g, (ours) => say(ours))

/** "lease.pdf, p. 4, §4.2" */
export const referenceOf = (span: Span, say: (text: string) => string) =>
  [span.doc, say(pageReference(span) ?? ''), sectionOf(span, say)].filter(Boolean).join(', ')

export const PURPOSES: Record<Connection['purpose'], string> = {
  ollama: 'Using Ollama',
  pull: 'Asking Ollama to download a model',
  download: 'A download that you asked for',
  webhook: 'Notifying another agent',
}

/** All that must be said beside an answer, wherever it goes. */
export const caveatsOf = ({ coverage, notices }: Pick<Answer, 'coverage' | 'notices'>) => [
  ...new Set([...(coverage?.leftOut ?? []), ...notices]),
]

/** How to get a chat model. It is the same for every cell of a table, so a table says it once. */
export const isSetUpAdvice = (notice: string) => /[Ff]or written answers/.test(notice)
