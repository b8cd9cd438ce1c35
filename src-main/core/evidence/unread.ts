import { type Notice, notice } from '../../contract/notice'
import { isAboutOcr, isAboutOtherPages } from '../formats/page-warnings'
import type { Db } from '../store/connection'
import { getLines, getPages } from '../store/content'
import type { DocumentRecord } from '../store/documents'

const NAMED_DOCUMENTS = 2

/** "Not found" means little if part of a document could not be read, so every answer and check says so. */
export function unreadParts(documents: readonly DocumentRecord[]): Notice[] {
  const flawed = documents.filter(({ warnings }) => warnings.length > 0)
  if (flawed.length > NAMED_DOCUMENTS) return [notice('answer.documentsFlawed', { count: flawed.length })]
  return flawed.map(({ name, warnings }) => notice('about', { name, reason: warnings }))
}

/** For an answer that was found: a mistake of OCR or a torn table elsewhere cannot touch it, though a page that was not read may. */
export function withWarningsFor(
  db: Db,
  documents: readonly DocumentRecord[],
  lines: readonly { docId: string; n: number }[],
): DocumentRecord[] {
  const isByOcr = ({ docId, n }: (typeof lines)[number]) => {
    const boxes = getLines(db, docId, n, n)[0]?.boxes ?? []
    const pages = getPages(db, docId).filter(({ page }) => boxes.some((box) => box.page === page))
    return pages.length === 0 || pages.some(({ read }) => read === 'ocr')
  }
  return documents.map((document) => {
    if (document.warnings.length === 0) return document
    const own = lines.filter(({ docId }) => docId === document.id)
    const pages = own.flatMap(({ docId, n }) => getLines(db, docId, n, n)[0]?.page ?? [])
    const applies = (warning: Notice) => (isAboutOcr(warning) ? own.some(isByOcr) : !isAboutOtherPages(warning, pages))
    return { ...document, warnings: document.warnings.filter(applies) }
  })
}
