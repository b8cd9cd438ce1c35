/** Character-class contents for the scripts that put no spaces between words. */
export const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}'

const UNSPACED_OR_PUNCTUATION = `[${UNSPACED}\\u3000-\\u303f\\uff00-\\uff65]`
const ENDS_UNSPACED = new RegExp(`${UNSPACED_OR_PUNCTUATION}$`, 'u')
const STARTS_UNSPACED = new RegExp(`^${UNSPACED_OR_PUNCTUATION}`, 'u')
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uff65]/gu

/** What stands between two pieces of running text: a space, but nothing inside Chinese or Japanese. */
export function separator(before: string, after: string): '' | ' ' {
  if (!before || !after) return ''
  return ENDS_UNSPACED.test(before.slice(-2)) && STARTS_UNSPACED.test(after) ? '' : ' '
}

export const joinText = (pieces: readonly string[]) =>
  pieces.map((piece, i) => separator(pieces[i - 1] ?? '', piece) + piece).join('')

/** Length in Latin letters' worth of content. A Chinese character says about as much as three. */
export const textWeight = (text: string) => text.length + 2 * (text.match(WIDE)?.length ?? 0)

export const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0
