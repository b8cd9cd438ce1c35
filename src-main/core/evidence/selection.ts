import type { Box, Line } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import type { Selected } from '../../contract/note'
import { notice } from '../../contract/notice'
import type { Db } from '../store/connection'
import { getLines, linesOnPages } from '../store/content'
import { requireDocument } from '../store/documents'
import { squeeze } from '../text/language/fold'
import type { LineRange } from './spans'

/** Boxes of neighbouring lines touch, so a selection has to cover this much of one, each way. */
const LEAST_OVERLAP = { points: 4, share: 0.5 }

function overlaps(a: Box, b: Box): boolean {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y)
  const leastWidth = Math.min(LEAST_OVERLAP.points, LEAST_OVERLAP.share * a.width)
  return a.page === b.page && width > leastWidth && height > LEAST_OVERLAP.share * Math.min(a.height, b.height)
}

function linesUnder(db: Db, docId: string, boxes: readonly Box[]): Line[] {
  const pages = boxes.map(({ page }) => page)
  const { first, last } = linesOnPages(db, docId, Math.min(...pages) - 1, Math.max(...pages))
  return getLines(db, docId, first, last).filter((line) =>
    line.boxes.some((own) => boxes.some((box) => overlaps(box, own))),
  )
}

function linesWith(db: Db, docId: string, text: string): Line[] {
  const wanted = squeeze(text)
  let whole = ''
  const placed = getLines(db, docId).map((line) => {
    const start = whole.length
    whole += squeeze(line.cells?.join(' ') ?? line.text)
    return { line, start, end: whole.length }
  })
  const at = wanted ? whole.indexOf(wanted) : -1
  if (at < 0) throw new PinciteError('not_found', notice('note.textNotFound'))
  if (whole.includes(wanted, at + 1)) throw new PinciteError('usage', notice('note.textRepeated'))
  return placed.filter(({ start, end }) => start < at + wanted.length && end > at).map(({ line }) => line)
}

export function linesSelected(db: Db, docId: string, { lines, boxes, text }: Selected): LineRange {
  const { lineCount } = requireDocument(db, docId)
  if (lines) {
    const [first, last] = lines
    if (first < 1 || last < first || last > lineCount)
      throw new PinciteError('usage', notice('note.noSuchLines', { count: lineCount }))
    return { docId, first, last }
  }
  const found = boxes.length > 0 ? linesUnder(db, docId, boxes) : linesWith(db, docId, text)
  const first = found[0]
  const last = found.at(-1)
  if (!first || !last) throw new PinciteError('not_found', notice('note.notRead'))
  return { docId, first: first.n, last: last.n }
}
