import type { Word } from './words'

export type Type = { font: string; size: number }

export const BOLD = /bold|black|heavy|demi|CMBX|SFBX|-Medi\b|[-,]Bd/i
export const MATHEMATICS = /CM(?:MI|SY|EX)|MS[AB]M|math|symbol/i
export const MONOSPACED =
  /mono(?!type)|courier|consol|code(?:pro|-|$)|menlo|monaco|typewriter|CMTT|SFTT|NimbusMon|txtt/i
export const CAPTION =
  /^(?:(?:fig(?:ure|\.)|table|chart|diagram|graph|theorem|lemma|definition) ?\d|(?:source|note|keyword)s?:)/i

/** The type that most of the characters are set in. */
export function typeOf(words: readonly Word[]): Type {
  const counts = new Map<string, Type & { characters: number }>()
  let entry: (Type & { characters: number }) | undefined
  for (const { font, size, text } of words) {
    if (entry?.font !== font || entry.size !== size) {
      const key = `${font} ${Math.round(size)}`
      entry = counts.get(key) ?? { font, size, characters: 0 }
      counts.set(key, entry)
    }
    entry.characters += text.length
  }
  return [...counts.values()].reduce((most, next) => (next.characters > most.characters ? next : most), {
    font: '',
    size: 0,
    characters: 0,
  })
}

/** The share of the characters that are set in such a font. */
export function shareIn(fonts: RegExp, words: readonly Word[]): number {
  let fitting = 0
  let all = 0
  let last = { font: '', fits: false }
  for (const { font, text } of words) {
    if (font !== last.font) last = { font, fits: fonts.test(font) }
    all += text.length
    if (last.fits) fitting += text.length
  }
  return fitting / (all || 1)
}
