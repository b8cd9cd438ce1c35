import type { Citation, Line, Span } from '../../contract/document'
import type { Db } from '../store/connection'
import { getBlocks, getLines, getPageLabel } from '../store/content'
import { requireDocument } from '../store/documents'
import { CONTEXT_CHARS } from '../text/document/anchors'
import { joinText } from '../text/language/scripts'

export type LineRange = { docId: string; first: number; last: number }

function rangeOf(noun: string, numbers: readonly number[]): string | null {
  if (numbers.length === 0) return null
  return numbers[0] === numbers.at(-1) ? `${noun} ${numbers[0]}` : `${noun}s ${numbers[0]}–${numbers.at(-1)}`
}

/** A sheet's rows and a pleading's lines are always given, and a text file's lines where it has no clause to give. */
function placeOf(section: string | null | undefined, lines: readonly Line[]): string | null {
  const isClause = /§|第.+[条條]/.test(section ?? '')
  const rows = lines.flatMap(({ row }) => row ?? [])
  const numbered = lines.flatMap(({ printedLines, fileLines }) => printedLines ?? (isClause ? [] : (fileLines ?? [])))
  const picture = lines.some(({ isFromPicture }) => isFromPicture) && 'picture (OCR)'
  return [section, picture, rangeOf('row', rows), rangeOf('line', numbered)].filter(Boolean).join(', ') || null
}

/** The only maker of spans, so a quote and its boxes always come from the store. */
export function spanOf(db: Db, { docId, first, last }: LineRange): Span {
  const { name } = requireDocument(db, docId)
  const lines = getLines(db, docId, first, last)
  const blocks = getBlocks(db, docId, first, last)
  const page = lines[0]?.page ?? null
  const section = (blocks.find((block) => block.kind !== 'heading') ?? blocks.at(-1))?.section
  const quote = blocks.map((block) => {
    const texts = lines.filter(({ n }) => n >= block.first && n <= block.last).map((line) => line.text)
    return block.kind === 'table' || block.kind === 'code' ? texts.join('\n') : joinText(texts)
  })
  return {
    docId,
    doc: name,
    page,
    pageLabel: page === null ? null : getPageLabel(db, docId, page),
    lines: [first, last],
    quote: quote.join('\n'),
    boxes: lines.flatMap((line) => line.boxes),
    section: placeOf(section, lines),
  }
}

export function citationOf(db: Db, range: LineRange, n: number): Citation {
  const textOf = (line: number) => [...(getLines(db, range.docId, line, line)[0]?.text ?? '')]
  const before = textOf(range.first - 1).slice(-CONTEXT_CHARS)
  const after = textOf(range.last + 1).slice(0, CONTEXT_CHARS)
  return { n, ...spanOf(db, range), context: { before: before.join(''), after: after.join('') } }
}

/** Lines grouped into runs of neighbours, in the order in which each run's first-listed line came. */
export function toRanges(lines: readonly { docId: string; n: number }[]): LineRange[] {
  const key = (docId: string, n: number) => `${docId}:${n}`
  const unplaced = new Set(lines.map(({ docId, n }) => key(docId, n)))
  return lines.flatMap(({ docId, n }) => {
    if (!unplaced.delete(key(docId, n))) return []
    const range = { docId, first: n, last: n }
    while (unplaced.delete(key(docId, range.first - 1))) range.first--
    while (unplaced.delete(key(docId, range.last + 1))) range.last++
    return [range]
  })
}
