import type { Citation, Line } from '../../../contract/document'
import { squeeze } from '../language/fold'

export const CONTEXT_CHARS = 40

type Anchor = Pick<Citation, 'lines' | 'quote'> & Partial<Pick<Citation, 'context' | 'page'>>
type ReadLine = Pick<Line, 'text'> & Partial<Pick<Line, 'page'>>

const PIECE_CHARS = 6
/** A later reader may put this much between two pieces of a quote, such as a label or a column's name. */
const MAX_GAP_CHARS = 40
const LEAST_SHARE_FOUND = 0.7
const MOST_STARTS = 200

/** The one stretch that holds most of a quote in order. A better reading may drop struck words or mend a number. */
function nearlyAt(whole: string, quote: string): readonly [number, number] | null {
  const pieces = quote.match(new RegExp(`.{${PIECE_CHARS}}`, 'gu')) ?? []
  const runs: { start: number; end: number; count: number }[] = []
  for (const [i, opening] of pieces.slice(0, 3).entries()) {
    let start = whole.indexOf(opening)
    for (let tried = 0; start >= 0 && tried < MOST_STARTS; tried++, start = whole.indexOf(opening, start + 1)) {
      const run = { start, end: start, count: 0 }
      for (const piece of pieces.slice(i)) {
        const at = whole.slice(run.end, run.end + MAX_GAP_CHARS + piece.length).indexOf(piece)
        if (at >= 0) [run.end, run.count] = [run.end + at + piece.length, run.count + 1]
      }
      runs.push(run)
    }
  }
  const [best, ...others] = runs.sort((a, b) => b.count - a.count || a.end - a.start - (b.end - b.start))
  if (!best || best.count < Math.max(2, LEAST_SHARE_FOUND * pieces.length)) return null
  const hasRival = others.some((run) => run.count >= best.count - 1 && (run.end <= best.start || run.start >= best.end))
  return hasRival ? null : [best.start, best.end]
}

/** The places, counted from 1, of the lines that hold the quote. Null unless exactly one fits. */
function soughtAmong(lines: readonly ReadLine[], quote: string, anchor: Anchor): [number, number] | null {
  const texts = lines.map((line) => squeeze(line.text))
  const whole = texts.join('')
  let starts: number[] = []
  for (let at = whole.indexOf(quote); at >= 0; at = whole.indexOf(quote, at + 1)) starts.push(at)
  if (starts.length > 1) {
    const before = squeeze(anchor.context?.before ?? '')
    const after = squeeze(anchor.context?.after ?? '')
    const fitsBefore = (at: number) => whole.endsWith(before, at)
    const fitsAfter = (at: number) => whole.startsWith(after, at + quote.length)
    const onBothSides = starts.filter((at) => fitsBefore(at) && fitsAfter(at))
    starts =
      onBothSides.length > 0
        ? onBothSides
        : starts.filter((at) => (before && fitsBefore(at)) || (after && fitsAfter(at)))
    if (starts.length === 0) return null
  }
  if (starts.length > 1) return null
  const found = starts[0] === undefined ? nearlyAt(whole, quote) : ([starts[0], starts[0] + quote.length] as const)
  if (!found) return null

  const lineAt = (offset: number) => {
    let end = 0
    const index = texts.findIndex((text) => {
      end += text.length
      return offset < end
    })
    return index + 1
  }
  return [lineAt(found[0]), lineAt(found[1] - 1)]
}

/**
 * The lines that hold a saved quote now. Null unless exactly one place fits: a guess is never highlighted.
 * `read` gives a range of the document's lines, or all of them.
 */
export function locateQuote(
  read: (first?: number, last?: number) => readonly ReadLine[],
  anchor: Anchor,
): [number, number] | null {
  const quote = squeeze(anchor.quote)
  if (!quote) return null
  if (
    squeeze(
      read(...anchor.lines)
        .map(({ text }) => text)
        .join(''),
    ) === quote
  )
    return anchor.lines

  // A filing repeats whole paragraphs, which only their pages tell apart. A quote may run over from or to the next.
  const all = read()
  const isOnPage = ({ page }: ReadLine) => Boolean(page) && page === anchor.page
  const first = Math.max(0, all.findIndex(isOnPage) - 1)
  const last = all.findLastIndex(isOnPage) + anchor.lines[1] - anchor.lines[0] + 2
  const onPage = all.some(isOnPage) && soughtAmong(all.slice(first, last), quote, anchor)
  return onPage ? [first + onPage[0], first + onPage[1]] : soughtAmong(all, quote, anchor)
}
