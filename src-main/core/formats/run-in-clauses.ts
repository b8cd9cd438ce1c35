import type { Range } from '../text/language/sentences'

// Text that was taken from a web page often has a whole contract in one paragraph.

const NUMBER = String.raw`(?:(?:Section|SECTION)\s+)?\d{1,2}(?:\.\d{1,2})+\.?\s+["“]?\p{Lu}`
const NOT_A_REFERENCE = String.raw`(?<!\b(?:SECTIONS?|ARTICLE|CLAUSE|EXHIBIT|SCHEDULE|PARAGRAPH|AND|OR|IN|OF|TO|Sections?|Article|Clause|and|or|in|of|to)\s+)`
const AFTER_TITLE = new RegExp(String.raw`(?<=(?:\p{Lu}{3}|:-?|\S {2})\s+)${NOT_A_REFERENCE}(?=${NUMBER})`, 'gu')
const STRANDED_NUMBER = /(?<=(?::-?|\p{Lu}{4})\s+)\d{1,2}\.$/u

/** Sentences, divided so that a clause's number is at the start of one: "DEFINITIONS 1.1 In this…" is two. */
export function splitAtRunInClauses(source: string, sentences: readonly Range[]): Range[] {
  const starts: number[] = []
  let isCarriedOn = false
  for (const [i, { start, end }] of sentences.entries()) {
    const text = source.slice(start, end)
    if (!isCarriedOn) starts.push(start)
    for (const { index } of text.matchAll(AFTER_TITLE)) starts.push(start + index)
    const stranded =
      i < sentences.length - 1 && !/(?:SECTION|ARTICLE|CLAUSE)\s+\d+\.$/.test(text) && STRANDED_NUMBER.exec(text)
    if (stranded) starts.push(start + stranded.index)
    isCarriedOn = Boolean(stranded)
  }
  return starts.map((start, i) => ({ start, end: start + source.slice(start, starts[i + 1]).trimEnd().length }))
}
