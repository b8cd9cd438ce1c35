import * as xlsx from '@e965/xlsx'

/** Quoted text, escapes and bracketed codes, which are not part of a format's pattern. */
const LITERAL = /"[^"]*"|\\.|\[[^\]]*\]/g
const LITERAL_OR_DOT = new RegExp(`${LITERAL.source}|\\.(?!0)`, 'g')

const isDate = (format: string) => /[dy]/i.test(format.replace(LITERAL, '').replace(/general/gi, ''))

/** Excel takes the dots of dd.mm.yyyy as they are, where the formatter needs them escaped. */
const withDotsEscaped = (format: string) => format.replace(LITERAL_OR_DOT, (piece) => (piece === '.' ? '\\.' : piece))

/** A number as Excel shows it, except that it keeps its digits and its sign. Null if the format is not understood. */
export function formatNumber(value: number, format = 'General', date1904 = false): string | null {
  let shown: string
  try {
    shown = xlsx.SSF.format(isDate(format) ? withDotsEscaped(format) : format, value, {
      date1904,
      dateNF: 'yyyy-mm-dd',
    })
  } catch {
    return null
  }
  if (/^general$/i.test(format) && /E\+/.test(shown)) return String(value)
  const isSignedByColourAlone = value < 0 && /[1-9]/.test(shown) && !/[-−–(▲△▼↓]|[CD]R/i.test(shown)
  return isSignedByColourAlone ? `-${shown.trim()}` : shown
}
