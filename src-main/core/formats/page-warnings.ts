import type { PageRecord } from '../../contract/document'
import { type Notice, notice } from '../../contract/notice'
import { pageList } from '../../contract/wording'

type PageWarning = 'file.pagesUnreadable' | 'file.pagesByOcr' | 'file.pagesWaiting'

/** `waiting` are the pages whose OCR was put off. */
export function pageWarnings(records: readonly PageRecord[], waiting: readonly number[] = []): Notice[] {
  const pagesRead = (how: PageRecord['read']) => records.filter(({ read }) => read === how).map(({ page }) => page)
  const about = (pages: readonly number[], code: PageWarning) =>
    pages.length > 0 ? [notice(code, { count: pages.length, pages: pageList(pages) })] : []
  return [
    ...about(pagesRead('unreadable'), 'file.pagesUnreadable'),
    ...about(pagesRead('ocr'), 'file.pagesByOcr'),
    ...about(waiting, 'file.pagesWaiting'),
  ]
}

export const isAboutOcr = ({ code }: Notice) => code === 'file.pagesByOcr'

/** A warning as it stands once the pictures that were waiting have proved unreadable. */
export const withoutHope = (warning: Notice): Notice =>
  warning.code === 'file.pagesWaiting' ? { ...warning, code: 'file.pagesUnreadable' } : warning
