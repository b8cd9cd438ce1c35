// The Markdown parser's time grows with the square of the nesting, and of the marks in one paragraph.

const DEEP_CONTAINERS = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){100}|^[ \t]{400,}(?:[-*+]|\d+[.)])[ \t]/m
const FENCED_CODE = /^```.*\n(?:(?!```).*\n)*```/gm
/** A blank line, or one that opens an item, a row or a heading. */
const PARAGRAPH_BREAK = /\n(?=[ \t]{0,40}(?:\n|[-*+][ \t]|\d{1,9}[.)][ \t]|\||#{1,6}[ \t]))/
const INLINE_MARK = /\*+|~+|\[|(?<![\p{L}\d_])_+/gu
/** In pairs of marks. The first is about a second's work. */
const BUDGET = { base: 4e6, perCharacter: 50 }

/** Whether parsing it would take far longer than its length warrants. */
export function isTooIntricate(source: string): boolean {
  const prose = source.replace(FENCED_CODE, '')
  const marks = prose.split(PARAGRAPH_BREAK).map((paragraph) => paragraph.match(INLINE_MARK)?.length ?? 0)
  const pairs = marks.reduce((sum, n) => sum + n * n, 0)
  return pairs > BUDGET.base + BUDGET.perCharacter * source.length || DEEP_CONTAINERS.test(prose)
}
