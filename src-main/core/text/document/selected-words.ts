import { squeeze } from '../language/fold'

const OPENING_MARKS = /^[^\p{L}\p{N}\s]*/u
const CLOSING_MARKS = /[^\p{L}\p{N}\s]*$/u

/**
 * The document's own words for what was selected on screen, where spacing, hyphens and ligatures may differ. Null if
 * they are not in the quote.
 */
export function wordsSelected(quote: string, selected: string): string | null {
  const letters = [...quote.matchAll(/./gsu)].flatMap(({ 0: character, index }) =>
    squeeze(character)
      .split('')
      .map((letter) => ({ letter, start: index, end: index + character.length })),
  )
  const wanted = Array.from(selected, squeeze).join('')
  const at = wanted
    ? letters
        .map(({ letter }) => letter)
        .join('')
        .indexOf(wanted)
    : -1
  const first = letters[at]
  const last = letters[at + wanted.length - 1]
  if (!first || !last) return null
  const opening = OPENING_MARKS.exec(selected)?.[0] ?? ''
  const closing = CLOSING_MARKS.exec(selected)?.[0] ?? ''
  const start = quote.endsWith(opening, first.start) ? first.start - opening.length : first.start
  return quote.slice(start, quote.startsWith(closing, last.end) ? last.end + closing.length : last.end)
}
