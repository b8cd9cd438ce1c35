import { type Content, type DraftBlock, numberLines } from '../text/document/document'
import { joinText, textWeight } from '../text/language/scripts'
import { endsLikeSentence, MAX_SENTENCE_WEIGHT, type Range, splitSentences } from '../text/language/sentences'
import type { Read } from './reading'

/** Text is wrapped at a width between these; a line outside them ends where its author ended it. */
const WRAP_WEIGHT = { least: 45, most: 160 }
const ITEM_START =
  /^\s*(?:[-*•+]\s|\d{1,3}(?:\.\d{1,3})+\.?\s+\p{Lu}|\d{1,3}[.)]\s|[(（]\w{1,4}[)）]\s|第.{1,6}[条條章])/u
const UNDERLINE = /^\s*([=-])\1{2,}\s*$/
const COLUMNS = /\t|\S {3,}\S|(?:[,;|]\S[^,;|]*){2}/

function wrapsInto(line: string, next: string): boolean {
  if (ITEM_START.test(next) || UNDERLINE.test(next)) return false
  const isTabular = (text: string) => COLUMNS.test(text.trim().replace(/\d,(?=\d{3}\b)/g, ''))
  if (isTabular(line) && isTabular(next)) return false
  const weight = textWeight(line)
  if (/^\s*\p{Ll}/u.test(next) && !endsLikeSentence(line.trimEnd()) && weight > WRAP_WEIGHT.least / 2) return true
  return (
    weight >= WRAP_WEIGHT.least &&
    weight <= WRAP_WEIGHT.most &&
    !/^\s*[\p{L} ]{1,20}:\s|^\s*\[?\d\d[:\d-]{4}/u.test(next)
  )
}

/** Stretches of source that read as one paragraph, with hard-wrapped lines taken together. */
function paragraphs(text: string): Range[] {
  const found: Range[] = []
  let previous = ''
  let start = 0
  for (const line of text.split('\n')) {
    const open = found.at(-1)
    const end = start + line.length
    if (line.trim() && open && previous.trim() && wrapsInto(previous, line)) open.end = end
    else if (line.trim()) found.push({ start, end })
    previous = line
    start = end + 1
  }
  return found
}

export function readPlainText(text: string): Content {
  const blocks: DraftBlock[] = []
  for (const paragraph of paragraphs(text)) {
    const source = text.slice(paragraph.start, paragraph.end)
    const above = blocks.at(-1)
    if (UNDERLINE.test(source)) {
      const directlyAbove =
        above?.lines.length === 1 && text.slice(above.lines[0]?.offsets?.[1], paragraph.start).split('\n').length === 2
      if (directlyAbove) Object.assign(above, { kind: 'heading', level: source.includes('=') ? 1 : 2 })
      continue
    }
    const lines = splitSentences(source).map(({ start, end }) => ({
      text: joinText(
        source
          .slice(start, end)
          .split('\n')
          .map((piece) => piece.trim()),
      ),
      page: null,
      boxes: [],
      offsets: [paragraph.start + start, paragraph.start + end] as [number, number],
    }))
    blocks.push({ kind: ITEM_START.test(source) ? 'item' : 'paragraph', lines })
  }
  return numberLines(blocks)
}

/** Each line of source is a line, and blank lines divide the blocks. */
export function readSourceCode(text: string): Content {
  const blocks = [...text.matchAll(/.+(?:\n.+){0,200}/g)].map(
    ({ 0: stretch, index }): DraftBlock => ({
      kind: 'code',
      lines: [...stretch.matchAll(/.+/g)].flatMap((row) =>
        (textWeight(row[0]) > MAX_SENTENCE_WEIGHT ? splitSentences(row[0]) : [{ start: 0, end: row[0].length }]).map(
          ({ start, end }) => ({
            text: row[0].slice(start, end).trimEnd(),
            page: null,
            boxes: [],
            offsets: [index + row.index + start, index + row.index + end] as [number, number],
          }),
        ),
      ),
    }),
  )
  return numberLines(blocks)
}

/** Form feeds, where a text has them, divide it into pages. */
export function readPagedText(text: string): Read {
  if (!text.includes('\f')) return readPlainText(text)
  const content = readPlainText(text.replaceAll('\f', '\n'))
  const breaks = Array.from(text.trimEnd().matchAll(/\f/g), ({ index }) => index)
  let passed = 0
  for (const line of content.lines) {
    while ((breaks[passed] ?? Number.POSITIVE_INFINITY) < (line.offsets?.[0] ?? 0)) passed++
    line.page = passed + 1
  }
  const filled = new Set(content.lines.map(({ page }) => page))
  return {
    ...content,
    pages: Array.from({ length: passed + 1 }, (_, i) => ({
      page: i + 1,
      label: null,
      read: filled.has(i + 1) ? 'text' : 'empty',
    })),
  }
}
