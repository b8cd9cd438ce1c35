import { type NumberLabel, numberLabelOf } from './labels'
import { isHeading, type Opening, startsBlock } from './openings'

// A number at the start of a line may open a clause, an item of a list, a footnote or an address. Clauses are told by
// their sequence.

type Numbered = Opening & NumberLabel
type Sequence = Numbered[]

/** `goesOn`: the same numbering is taken up again further down. */
export type ClauseStart = NumberLabel & { goesOn: boolean }

const MAX_TITLE_WORDS = 10
const SEQUENCES_OPEN = 12
/** So many numbers like 4.2 in sequence are an outline even in the middle of paragraphs. */
const LEAST_RUN_IN = 3
/** A list that is numbered 1, 2, 3 is the outline only if it holds this much of the text. */
const LEAST_SHARE = 0.4

/** Whether `next` can come after `last`, if at most `step - 1` numbers were missed. */
export function follows(last: readonly number[], next: readonly number[], step: number): boolean {
  const at = next.findIndex((part, i) => part !== last[i])
  if (at < 0) return false
  const rise = (next[at] ?? 0) - (last[at] ?? 0)
  return rise >= (at < last.length ? 1 : 0) && rise <= step && next.slice(at + 1).every((part) => part <= step)
}

const isBare = ({ style }: Numbered) => style.startsWith('1')
const isTitle = ({ rest }: Numbered) => rest.split(/\s+/).length <= MAX_TITLE_WORDS && !/[,\d]/.test(rest)
/** "5.1 is already known" is a clause, and "2.5 million" is not. */
const runsOn = ({ rest }: Numbered) => /^\p{Ll}/u.test(rest)
const lookOf = (one: Numbered) => `${one.style} ${isHeading(one)}`

function continues(sequence: Sequence, one: Numbered): boolean {
  const last = sequence.at(-1) as Numbered
  const peer = sequence.findLast(({ parts }) => parts.length === one.parts.length)
  if (runsOn(one)) return startsBlock(one) && follows(last.parts, one.parts, 1)
  if (!isBare(one)) {
    const isOtherSeries = peer && one.parts.length === 1 && (peer.style === 'roman') !== (one.style === 'roman')
    return !isOtherSeries && follows(last.parts, one.parts, 3)
  }
  if (peer && lookOf(peer) === lookOf(one))
    return follows(last.parts, one.parts, startsBlock(one) || isTitle(one) ? 2 : 1)
  const mayBePeer = peer ? isBare(peer) && (peer.style === one.style || isHeading(one)) : true
  return mayBePeer && (isTitle(one) || !peer || !isHeading(peer)) && follows(last.parts, one.parts, 1)
}

function sequencesOf(openings: readonly Opening[]): Sequence[] {
  const all: Sequence[] = []
  /** The latest first. */
  let open: Sequence[] = []
  for (const opening of openings) {
    const label = numberLabelOf(opening.text)
    if (!label) continue
    const one = { ...opening, ...label }
    if (one.style === '1' && !isHeading(one) && !(startsBlock(one) && isTitle(one))) continue
    const fitting = open.filter((sequence) => continues(sequence, one))
    const isAlike = (sequence: Sequence) =>
      sequence.some((other) => lookOf(other) === lookOf(one) && (isBare(one) ? isTitle(other) === isTitle(one) : true))
    const sequence = fitting.find(isAlike) ?? fitting[0] ?? []
    if (sequence.length === 0 && runsOn(one)) continue
    if (sequence.length === 0 && !startsBlock(one) && one.parts.some((part) => part > 2)) continue
    if (sequence.length === 0) all.push(sequence)
    sequence.push(one)
    // A list within a clause ends with it.
    const outer = open.slice(open.indexOf(sequence) + 1)
    const inner = open.slice(0, Math.max(0, open.indexOf(sequence))).filter((other) => !other.every(isBare))
    open = [sequence, ...inner, ...outer].slice(0, SEQUENCES_OPEN)
  }
  return all
}

/** The clauses of one document or attachment, by the line at which each begins. */
export function clausesOf(openings: readonly Opening[]): Map<number, ClauseStart> {
  const lineCount = (openings.at(-1)?.n ?? 0) - (openings[0]?.n ?? 0)
  const spanOf = (sequence: Sequence) => [sequence[0]?.n ?? 0, sequence.at(-1)?.n ?? 0] as const
  const isOutline = (sequence: Sequence) => {
    const [first, last] = spanOf(sequence)
    if (sequence.some((one) => startsBlock(one) && (isHeading(one) || !isBare(one)))) return true
    if (sequence.filter((one) => !isBare(one)).length >= LEAST_RUN_IN) return true
    return sequence.length > 1 && last - first >= LEAST_SHARE * lineCount
  }
  const outlines = sequencesOf(openings).filter(isOutline)
  const long = outlines.filter(({ length }) => length > 1)
  const starts = new Map<number, ClauseStart>()
  for (const sequence of outlines) {
    const [first, last] = spanOf(sequence)
    const isWithin = long.some(
      (other) => other.length > sequence.length && spanOf(other)[0] < first && last < spanOf(other)[1],
    )
    if (isWithin && !sequence.some(isHeading) && (sequence.length === 1 || sequence.every(isBare))) continue
    for (const { n, parts, name, style, rest } of sequence)
      starts.set(n, { parts, name, style, rest, goesOn: n < last })
  }
  return starts
}

const RUN_IN =
  /(?<=[^\s\p{Ll},§]\s+|\.\s)(?<!(?:SECTIONS?|ARTICLE|CLAUSE|EXHIBIT)\s+)(\d{1,2}(?:\.\d{1,2})+|\d{1,2}(?=\.))\.?\s+["“]?\p{Lu}/gu

/** Whether the next clause begins somewhere within a line, so that the line and what follows are not in `parts`. */
export const runsPast = (parts: readonly number[], text: string) =>
  Array.from(text.matchAll(RUN_IN)).some(([, number = '']) => {
    const next = number.split('.').map(Number)
    return next.length <= parts.length && follows(parts, next, 1)
  })
