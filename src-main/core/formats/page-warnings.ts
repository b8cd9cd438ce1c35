import type { PageRecord } from '../../contract/document'
import { pageList } from '../../contract/wording'

const UNREADABLE =
  'could not be read: a picture, handwriting, a language with no OCR data, or damage. Answers may miss what is there.'
const BY_OCR = 'held text that had to be read by OCR, which can make mistakes.'
const WAITING = 'may hold text in pictures, which will be read as indexing goes on.'

/** `waiting` are the pages whose OCR was put off. */
export function pageWarnings(records: readonly PageRecord[], waiting: readonly number[] = []): string[] {
  const pagesRead = (how: PageRecord['read']) => records.filter(({ read }) => read === how).map(({ page }) => page)
  const about = (pages: readonly number[], saying: string) =>
    pages.length > 0 ? [`${pages.length === 1 ? 'Page' : 'Pages'} ${pageList(pages)} ${saying}`] : []
  return [...about(pagesRead('unreadable'), UNREADABLE), ...about(pagesRead('ocr'), BY_OCR), ...about(waiting, WAITING)]
}

export const isAboutOcr = (warning: string) => warning.endsWith(BY_OCR)

/** A warning as it stands once the pictures that were waiting have proved unreadable. */
export const withoutHope = (warning: string) => warning.replace(WAITING, UNREADABLE)
