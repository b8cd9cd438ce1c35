import { PinciteError } from '../../contract/errors'
import type { Excerpt, ExcerptRange } from '../../contract/library'
import { notice } from '../../contract/notice'
import type { Db } from '../store/connection'
import { getLines, linesOnPages } from '../store/content'
import { requireDocument } from '../store/documents'

const MAX_EXCERPT_LINES = 500
const MAX_EXCERPT_CHARS = 30_000

/** A stretch of a document's lines. A long one ends early, and says where to go on. */
export function excerptOf(db: Db, docId: string, { firstLine, lastLine, firstPage, lastPage }: ExcerptRange): Excerpt {
  const { name, lineCount, pageCount, warnings } = requireDocument(db, docId)
  const isByPage = firstPage !== undefined || lastPage !== undefined
  const fromPage = firstPage ?? 1
  const toPage = lastPage ?? firstPage ?? 1
  if (isByPage && fromPage > (pageCount ?? 0))
    throw new PinciteError('not_found', notice('document.tooFewPages', { name, count: pageCount ?? 0 }))
  if (firstLine !== undefined && firstLine > lineCount)
    throw new PinciteError('not_found', notice('document.tooFewLines', { name, count: lineCount }))
  const within = isByPage ? linesOnPages(db, docId, fromPage, toPage) : { first: 1, last: lineCount }
  const first = Math.max(within.first, firstLine ?? 1)
  const last = Math.min(within.last, lastLine ?? lineCount)

  let room = MAX_EXCERPT_CHARS
  const lines: Excerpt['lines'] = []
  for (const { n, text, page } of getLines(db, docId, first, Math.min(last, first + MAX_EXCERPT_LINES - 1))) {
    if (room <= 0) break
    room -= text.length
    lines.push({ n, text, page })
  }
  const next = first + lines.length
  return { docId, doc: name, lineCount, pageCount, lines, nextLine: next <= last ? next : null, warnings }
}
