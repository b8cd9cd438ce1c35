import { textWeight } from '../text/language/scripts'
import { endsLikeSentence, type Range } from '../text/language/sentences'

// Which lines of a text file belong to one paragraph.

/** Text is wrapped at a width between these; a line outside them ends where its author ended it. */
const WRAP_WEIGHT = { least: 45, most: 160 }
const LEAST_PROSE_WORDS = 7
export const ITEM_START =
  /^\s*(?:[-*•+]\s|\d{1,3}(?:\.\d{1,3})+\.?\s+["“]?\p{Lu}|\d{1,3}[.)]\s|[(（]\w{1,4}[)）]\s|第.{1,6}[条條章])/u
export const UNDERLINE = /^\s*([=-])\1{2,}\s*$/
export const PAGE_NUMBER = /^(?: {20,}\d{1,3}|\s*(?:- ?\d{1,3} ?-|<PAGE>.{0,8}|Page \d{1,3}(?: of \d{1,3})?))\s*$/i
const COLUMNS = /\t|\S {3,}\S|(?:[,;|]\S[^,;|]*){2}/

/** Text that is set flush with both margins has wide gaps too, but between many words, and none much wider. */
const isJustified = (text: string) =>
  !/\t| {5}/.test(text) && (text.match(/\b\p{Ll}+ /gu)?.length ?? 0) >= LEAST_PROSE_WORDS - 2
const isTabular = (text: string) =>
  COLUMNS.test(text.trim().replace(/\d,(?=\d{3}\b)/g, '')) && !isJustified(text.trim())
const stopsShort = (line: string) => /[\p{Ll},]$/u.test(line.trimEnd())

/** "under Section\n4.2. The" and "thirty\n(30) days" are wrapped, though the second line starts like an item. */
const isWrappedNumber = (line: string, next: string) =>
  /\b(?:sections?|clauses?|articles?|paragraphs?)$/i.test(line.trimEnd()) ||
  (stopsShort(line) && /^\s*\(\d+\) \p{Ll}/u.test(next) && !/(?:,|\band|\bor)$/.test(line.trimEnd()))

/** These open a clause only after a line that is closed: "30 Business Days" may be the end of a sentence. */
const CLAUSE_START =
  /^\s*(?:\d{1,2}(?:\.\d{1,2})+\.?\s|\d{1,2}\s+\p{Lu}[^\d.]{2,70}$|(?:Clause|Article|Section) \d{1,2}\s*$)/u
const isClosed = (line: string) => /(?:[.:;]["”’)\]]?|; (?:and|or))$/.test(line.trimEnd())

function wrapsInto(line: string, next: string): boolean {
  const weight = textWeight(line)
  if (ITEM_START.test(next)) return weight >= WRAP_WEIGHT.least && isWrappedNumber(line, next)
  if (isClosed(line) && CLAUSE_START.test(next)) return false
  if (UNDERLINE.test(next) || PAGE_NUMBER.test(next) || (isTabular(line) && isTabular(next))) return false
  if (/^\s*\p{Ll}/u.test(next) && !endsLikeSentence(line.trimEnd()) && weight > WRAP_WEIGHT.least / 2) return true
  // A centred title is long only by its indent.
  return (
    textWeight(line.trim()) >= WRAP_WEIGHT.least - 10 &&
    weight >= WRAP_WEIGHT.least &&
    weight <= WRAP_WEIGHT.most &&
    !/^\s*[\p{L} ]{1,20}:\s|^\s*\[?\d\d[:\d-]{4}/u.test(next)
  )
}

/** Double spacing and page breaks put empty lines inside a sentence. */
const wrapsOverGap = (line: string, next: string, isDoubleSpaced: boolean) =>
  textWeight(line.trim()) >= WRAP_WEIGHT.least &&
  (isDoubleSpaced ? !/[.:;?!。]["”)]?$/.test(line.trimEnd()) : stopsShort(line) && /^\s*\p{Ll}/u.test(next)) &&
  wrapsInto(line, next)

/** Blanks the dashes with which a typewriter underlines some words of a paragraph. Every other character keeps its place. */
export const withoutUnderlining = (text: string) =>
  text.replace(/^(.+\n)([ -]{3,})(?=\r?\n *\S)/gm, (whole, above: string, dashes: string) =>
    dashes.includes('---') &&
    dashes.trim().length < above.trim().length - 2 &&
    above.length > WRAP_WEIGHT.least &&
    !/ {3}\S+ {3}\S+ {3}/.test(above.trim())
      ? above.slice(0, -1) + ' '.repeat(dashes.length + 1)
      : whole,
  )

/** Stretches of source that read as one paragraph, with hard-wrapped lines taken together. */
export function paragraphsOf(text: string): Range[] {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0
  const isDoubleSpaced = count(/[a-z,]\r?\n\r?\n *[a-z]/g) > 3 + 2 * count(/[a-z,]\r?\n *[a-z]/g)
  const found: Range[] = []
  let previous = ''
  let isAfterGap = false
  let start = 0
  for (const line of text.split('\n')) {
    const open = found.at(-1)
    const end = start + line.length
    if (line.trim()) {
      const above = previous.trimEnd()
      if (open && (isAfterGap ? wrapsOverGap(above, line, isDoubleSpaced) : wrapsInto(above, line))) open.end = end
      else found.push({ start, end })
      previous = line
    }
    isAfterGap = !line.trim()
    start = end + 1
  }
  return found
}
