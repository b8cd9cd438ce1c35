import type { PageRecord } from '../../contract/document'
import { type Notice, notice } from '../../contract/notice'
import { pageList } from '../../contract/wording'

type PageWarning = 'file.pagesUnreadable' | 'file.pagesByOcr' | 'file.pagesWaiting' | 'file.pagesTorn'

/** `waiting` are the pages whose OCR was put off, and `torn` those with figures that could not be given their rows. */
export function pageWarnings(
  records: readonly PageRecord[],
  waiting: readonly number[] = [],
  torn: readonly number[] = [],
): Notice[] {
  const pagesRead = (how: PageRecord['read']) => records.filter(({ read }) => read === how).map(({ page }) => page)
  const about = (pages: readonly number[], code: PageWarning) =>
    pages.length > 0 ? [notice(code, { count: pages.length, pages: pageList(pages) })] : []
  return [
    ...about(pagesRead('unreadable'), 'file.pagesUnreadable'),
    ...about(pagesRead('ocr'), 'file.pagesByOcr'),
    ...about(waiting, 'file.pagesWaiting'),
    ...about(torn, 'file.pagesTorn'),
  ]
}

export const isAboutOcr = ({ code }: Notice) => code === 'file.pagesByOcr'

export function isAboutOtherPages({ code, values }: Notice, cited: readonly number[]): boolean {
  if (code !== 'file.pagesTorn') return false
  const runs = String(values?.pages)
    .split(', ')
    .map((run) => run.split('–').map(Number))
  return !runs.some(([first = 0, last = first]) => cited.some((page) => first <= page && page <= last))
}

/** A warning as it stands once the pictures that were waiting have proved unreadable. */
export function asUnreadable(warning: Notice): Notice {
  if (warning.code === 'office.picturesWaiting') return notice('office.picturesUnread')
  return warning.code === 'file.pagesWaiting' ? { ...warning, code: 'file.pagesUnreadable' } : warning
}
