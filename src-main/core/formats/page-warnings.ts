import type { PageRecord } from '../../contract/document'
import { pageList } from '../../contract/wording'

const BY_OCR = 'held text that had to be read by OCR, which can make mistakes.'
const SAYINGS = [
  [
    'unreadable',
    'could not be read: a picture, handwriting, a language with no OCR data, or damage. Answers may miss what is there.',
  ],
  ['ocr', BY_OCR],
] as const

export function pageWarnings(records: readonly PageRecord[]): string[] {
  return SAYINGS.flatMap(([how, saying]) => {
    const pages = records.filter(({ read }) => read === how).map(({ page }) => page)
    return pages.length > 0 ? `${pages.length === 1 ? 'Page' : 'Pages'} ${pageList(pages)} ${saying}` : []
  })
}

export const isAboutOcr = (warning: string) => warning.endsWith(BY_OCR)
