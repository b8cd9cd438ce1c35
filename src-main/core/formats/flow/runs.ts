import type { Aside, Mark, TextState } from '../../../contract/document'

/** How a stretch of text is set. Text with a `state` is not live. */
export type Look = {
  strong?: boolean
  emphasis?: boolean
  code?: boolean
  shift?: 'raised' | 'lowered'
  state?: TextState
}
export type Run = Look & { text: string }

/** Text as it is displayed, and what was set aside from it. A hard line break is `\n`. */
export type Inline = { text: string; marks: Mark[]; asides?: Aside[] }

const STYLES = ['strong', 'emphasis', 'code'] as const

/** Programs divide text anywhere, so "12" may come as two raised runs. */
function joinAlike(runs: readonly Run[]): Run[] {
  const joined: Run[] = []
  for (const run of runs) {
    const text = run.text.replaceAll('\u00ad', '').replaceAll('\t', ' ')
    const last = joined.at(-1)
    const isAlike =
      last &&
      last.state === run.state &&
      (run.state || (last.shift === run.shift && (run.shift || STYLES.every((style) => last[style] === run[style]))))
    if (isAlike) last.text += text
    else if (text) joined.push({ ...run, text })
  }
  return joined
}

/**
 * What keeps raised or lowered text from being read as part of what it follows: 10^6, x^n, or 12,500^3 for a note.
 * "1st", "H2O" and "[4]" need nothing.
 */
export function shiftSign(before: string, text: string, shift: Look['shift']): string {
  const followsDigit = /\d$/.test(before)
  if (shift === 'lowered') return (followsDigit ? /^\w/ : /^\p{L}(?!\p{L})/u).test(text) ? '_' : ''
  if (shift !== 'raised' || /^[\s[]/.test(text) || text.trim().length > 20) return ''
  return /\d|^[(−-]?\p{L}(?!\p{L})/u.test(text) ? '^' : ''
}

/** The live text of a paragraph. */
export function inlineOf(runs: readonly Run[]): Inline {
  const pieces: string[] = []
  const marks: Mark[] = []
  const asides: Aside[] = []
  const lastMarks: Partial<Record<Mark['style'], Mark>> = {}
  let length = 0
  let previous: Run | undefined
  for (const run of joinAlike(runs)) {
    const isSpaceStruck = run.state === 'struck' && !run.text.trim()
    if (run.state && !isSpaceStruck) {
      if (run.text.trim()) asides.push({ text: run.text.replace(/\s+/g, ' '), state: run.state, at: length })
      previous = run
      continue
    }
    let { text } = run
    let before = pieces.at(-1) ?? ''
    const closesGap = previous?.state && before.endsWith(' ') && /^(?: |[.,;:)](?!\d))/.test(text)
    if (closesGap) {
      before = before.slice(0, -1)
      pieces[pieces.length - 1] = before
      length--
    }
    if (previous?.shift === 'raised' && /\d$/.test(before) && /^\d/.test(text)) text = ` ${text}`
    text = shiftSign(before, text, run.shift) + text
    const styles: Mark['style'][] = run.shift === 'raised' ? ['raised'] : STYLES.filter((style) => run[style])
    for (const style of styles) {
      const open = lastMarks[style]
      if (open && open.end >= length) open.end = length + text.length
      else {
        const mark = { start: length, end: length + text.length, style }
        lastMarks[style] = mark
        marks.push(mark)
      }
    }
    pieces.push(text)
    length += text.length
    previous = run
  }
  return { text: pieces.join(''), marks, asides }
}

/** The same text without what its marks strike through. */
export function withMarkedSetAside(inline: Inline): Inline {
  const { text, marks } = inline
  if (!marks.some(({ style }) => style === 'delete')) return inline
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b)
  return inlineOf(
    cuts.map((at, i) => {
      const has = (style: Mark['style']) =>
        marks.some((mark) => mark.style === style && mark.start <= at && at < mark.end)
      const state = has('delete') ? 'struck' : undefined
      return {
        text: text.slice(at, cuts[i + 1]),
        strong: has('strong'),
        emphasis: has('emphasis'),
        code: has('code'),
        state,
      }
    }),
  )
}
