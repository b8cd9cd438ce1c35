import { type Answer, type Reason, type Sentence, Support } from './answer'
import type { Span } from './document'
import { distinctNotices, type Notice, notice } from './notice'
import type { Connection } from './status'

// Phrases that the window and the terminal share.

export const count = (n: number, noun: string) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`

type Countable = 'document' | 'page' | 'line' | 'file' | 'passage' | 'question' | 'request'
/** The same as a notice, for the window. */
export const counted = (n: number, noun: Countable) => notice(`count.${noun}`, { count: n })

export type Say = (notice: Notice) => string

/** "p. 4", "pp. 4–5" or "p. iv (page 6)". Null for a format without pages. */
export function pageReference({ page, pageLabel, boxes }: Span, say: Say): string | null {
  if (page === null) return null
  const last = Math.max(page, ...boxes.map((box) => box.page))
  if (pageLabel && pageLabel !== String(page)) return say(notice('place.labelledPage', { label: pageLabel, page }))
  return say(last > page ? notice('place.pages', { first: page, last }) : notice('place.page', { page }))
}

const SUPPORT_LABELS: Record<Support, string> = {
  supported: 'Supported',
  partial: 'Partly supported',
  unsupported: 'Not supported',
  unchecked: 'Not checked',
}
const HOLD_IN_PART: Reason[] = ['partly_held', 'scale_left_out', 'misquoted']

type State = Pick<Sentence, 'support' | 'reason'>

/** A sentence's state in a word or two. Every front and export says it this way. */
export function labelOf({ support, reason }: State): string {
  if (reason === 'words_match') return 'Words match'
  if (reason === 'absent' && support === 'unchecked') return 'Nothing found'
  return support === 'partial' && reason && !HOLD_IN_PART.includes(reason) ? 'In doubt' : SUPPORT_LABELS[support]
}

/** Pincite's own phrases have no state. Answers that were saved without reasons are known by their citations. */
export const hasState = ({ support, reason, citations }: State & Pick<Sentence, 'citations'>) =>
  reason !== undefined || support !== 'unchecked' || citations.length > 0

/** In text, a sentence that is not supported carries its label. One that is has its citations. */
export const isLabelled = (sentence: State & Pick<Sentence, 'citations'>) =>
  hasState(sentence) && sentence.support !== 'supported'

export const needsAttention = ({ support }: State) => support === 'partial' || support === 'unsupported'

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
}

/** "3 supported, 1 not supported" */
export const describeSupport = (sentences: readonly { support: Support }[], say: Say) =>
  Support.options
    .map((support) => ({ support, n: sentences.filter((sentence) => sentence.support === support).length }))
    .flatMap(({ support, n }) => (n > 0 ? say(notice(`count.${support}`, { count: n })) : []))
    .join(', ')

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

function placeIn(kind: string, numbers: string): Notice {
  if (kind === 'p.') return notice('place.page', { page: numbers })
  if (kind.startsWith('line')) return notice(kind === 'line' ? 'place.line' : 'place.lines', { lines: numbers })
  return notice(kind === 'row' ? 'place.row' : 'place.rows', { rows: numbers })
}

/** A section is the document's own heading, so only the parts that we add to it are ours to translate. */
export const sectionOf = ({ section }: Span, say: Say) =>
  (section ?? '').replace(
    /(?<=^|, )(?:(rows?|lines?|p\.) ([\d–]+)|Speaker notes|picture \(OCR\))(?=,|$)/g,
    (words, kind, numbers) =>
      say(kind ? placeIn(kind, numbers) : notice(words === 'Speaker notes' ? 'place.speakerNotes' : 'place.picture')),
  )

/** "lease.pdf, p. 4, §4.2" */
export const referenceOf = (span: Span, say: Say) =>
  [span.doc, pageReference(span, say), sectionOf(span, say)].filter(Boolean).join(', ')

export const PURPOSES: Record<Connection['purpose'], string> = {
  ollama: 'Using Ollama',
  pull: 'Asking Ollama to download a model',
  server: 'Using a model server',
  download: 'A download that you asked for',
  webhook: 'Notifying another agent',
}

/** All that must be said beside an answer, wherever it goes. */
export const caveatsOf = ({ coverage, notices }: Pick<Answer, 'coverage' | 'notices'>) =>
  distinctNotices([...(coverage?.leftOut ?? []), ...notices])

/** How to get a chat model. It is the same for every cell of a table, so a table says it once. */
export const isSetUpAdvice = ({ code }: Notice) => code.startsWith('setUp.')
