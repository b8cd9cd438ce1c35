import traditionalPairs from 'opencc-js/dict/TSCharacters'

const SIMPLIFIED = new Map(traditionalPairs.split('|').map((pair) => pair.split(' ') as [string, string]))
const ARABIC_VARIANTS: Record<string, string> = { ٱ: 'ا', ى: 'ي', ی: 'ي', ة: 'ه', ک: 'ك' }

/** The search copy of a text: one spelling for each case, accent, width, Arabic form and Chinese script. */
export function fold(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the whole ASCII range, for speed
  if (/^[\x00-\x7f]*$/.test(text)) return text.toLowerCase()
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u064b-\u065f]|[\u0591-\u05bd]|\u0670|\u0640|\p{Cf}/gu, '')
    .normalize('NFC')
    .replace(/ß/g, 'ss')
    .replace(/[’‘]/g, "'")
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/[ٱىیةک]/g, (letter) => ARABIC_VARIANTS[letter] ?? letter)
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) & 0xf))
    .replace(/\p{sc=Han}/gu, (character) => SIMPLIFIED.get(character) ?? character)
}

/** Letters and digits alone, for comparing texts whose spacing and punctuation may differ. */
export const squeeze = (text: string) => fold(text).replace(/[^\p{L}\p{N}]/gu, '')

const FORMAL_NUMERALS = { written: '壹贰叁肆伍陆柒捌玖拾佰仟', plain: '一二三四五六七八九十百千' }

/** Like `fold`, for reading figures: every character keeps its place, raised digits stay raised, and 壹万 becomes 一万. */
export const foldInPlace = (text: string) =>
  text
    .replace(/[A-Z]+|[^\p{ASCII}²³¹⁰-⁹]/gu, (piece) => (fold(piece).length === piece.length ? fold(piece) : piece))
    .replace(/[零壹贰叁肆伍陆柒捌玖拾佰仟万亿]{2,}/g, (run) =>
      Array.from(run, (sign) => FORMAL_NUMERALS.plain[FORMAL_NUMERALS.written.indexOf(sign)] ?? sign).join(''),
    )
