import type { Citation, Line } from '../../../contract/document'
import { squeeze } from '../language/fold'

export const CONTEXT_CHARS = 40

type Anchor = Pick<Citation, 'lines' | 'quote'> & { context?: Citation['context'] }

/**
 * The lines that hold a saved quote now. Null unless exactly one place fits: a guess is never highlighted.
 * `read` gives a range of the document's lines, or all of them.
 */
export function locateQuote(
  read: (first?: number, last?: number) => readonly Pick<Line, 'text'>[],
  anchor: Anchor,
): [number, number] | null {
  const quote = squeeze(anchor.quote)
  if (!quote) return null
  const textsOf = (first?: number, last?: number) => read(first, last).map((line) => squeeze(line.text))
  if (textsOf(...anchor.lines).join('') === quote) return anchor.lines

  const texts = textsOf()
  const whole = texts.join('')
  let starts: number[] = []
  for (let at = whole.indexOf(quote); at >= 0; at = whole.indexOf(quote, at + 1)) starts.push(at)
  if (starts.length > 1) {
    const before = squeeze(anchor.context?.before ?? '')
    const after = squeeze(anchor.context?.after ?? '')
    starts = starts.filter((at) => whole.endsWith(before, at) && whole.startsWith(after, at + quote.length))
  }
  const [start] = starts
  if (start === undefined || starts.length > 1) return null

  const lineAt = (offset: number) => {
    let end = 0
    const index = texts.findIndex((text) => {
      end += text.length
      return offset < end
    })
    return index + 1
  }
  return [lineAt(start), lineAt(start + quote.length - 1)]
}
