import { parse } from 'csv-parse/sync'
import { type Notice, notice } from '../../../contract/notice'

/** In the order in which a tie is settled: a comma is the likeliest to be part of a value. */
const SEPARATORS = ['\t', ';', '|', ',']
const SAMPLE = { chars: 100_000, rows: 200 }
/** Excel's own way of naming the separator. */
const DECLARED = /^"?sep=(.)"?\n/i
const UNNAMED = { leastRows: 3, leastShare: 0.75, mostCellChars: 40 }

const rowsOf = (text: string, delimiter: string, quote: string | false = '"'): string[][] =>
  parse(text, {
    delimiter,
    quote,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
  })

/** A quote that is never closed is an inch mark or a slip, so then quotes are taken as text. */
function split(text: string, delimiter: string): { rows: string[][]; isClean: boolean } {
  try {
    return { rows: rowsOf(text, delimiter), isClean: true }
  } catch {
    return { rows: rowsOf(text, delimiter, false), isClean: false }
  }
}

/** How well a separator cuts the text into rows of one width. */
function fit(text: string, delimiter: string) {
  const cut =
    text.length > SAMPLE.chars ? text.slice(0, text.lastIndexOf('\n', SAMPLE.chars) + 1 || SAMPLE.chars) : text
  const opened = (cut.split('"').length - 1) % 2 === 1 && cut !== text
  const rows = split(opened ? `${cut}"` : cut, delimiter)
    .rows.filter((row) => row.some((cell) => cell.trim()))
    .slice(0, SAMPLE.rows)
  const [usual = []] = [
    ...Map.groupBy(
      rows.filter((row) => row.length > 1),
      (row) => row.length,
    ).values(),
  ].sort((a, b) => b.length - a.length)
  return { delimiter, usual, share: usual.length / (rows.length || 1) }
}

function bestFit(text: string) {
  // Where two fit about as well, the one that gives more columns is not just a mark inside some value.
  const merit = ({ share, usual }: ReturnType<typeof fit>) => share + 0.02 * Math.min(usual[0]?.length ?? 0, 5)
  const fits = SEPARATORS.map((delimiter) => fit(text, delimiter))
  return fits.reduce((best, next) =>
    merit(next) > merit(best) + (next.delimiter === ',' && best.share > 0.9 ? 0.1 : 0) ? next : best,
  )
}

/** Whether a file that is not named as a table is one. Prose has commas too, but a space after each. */
export function looksDelimited(text: string): boolean {
  if (DECLARED.test(text)) return true
  const { delimiter, usual, share } = bestFit(text)
  const cells = usual.flat()
  const head = text.slice(0, SAMPLE.chars)
  const isProse = delimiter !== '\t' && 2 * head.split(`${delimiter} `).length > head.split(delimiter).length
  return (
    usual.length >= UNNAMED.leastRows &&
    share >= UNNAMED.leastShare &&
    !isProse &&
    (usual[0]?.filter((cell) => /\p{L}/u.test(cell)).length ?? 0) > 1 &&
    cells.join('').length <= UNNAMED.mostCellChars * cells.length
  )
}

export function readDelimited(text: string): { rows: string[][]; warnings: Notice[] } {
  const declared = DECLARED.exec(text)
  const body = text.slice(declared?.[0].length)
  const { delimiter, share, usual } = bestFit(body)
  // A single column may hold commas, in some of its rows.
  const isOneColumn =
    share < 0.5 && usual.length < 2 && !usual[0]?.every((cell) => body.split('\n', 1)[0]?.includes(cell))
  const { rows, isClean } = split(body, declared?.[1] ?? (isOneColumn ? '\t' : delimiter))
  return {
    rows,
    warnings: isClean ? [] : [notice('sheet.openQuote')],
  }
}
