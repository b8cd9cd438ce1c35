import type { Format } from '../../contract/document'

/**
 * Raise a format's number with any change to the lines that are read from it, and those of emails and archives, which
 * may hold it. Libraries then read such files anew in the background.
 */
export const READER_VERSIONS: Record<Format, number> = {
  pdf: 4,
  image: 3,
  email: 5,
  archive: 5,
  word: 2,
  slides: 2,
  spreadsheet: 2,
  ebook: 2,
  html: 2,
  markdown: 3,
  text: 2,
  data: 2,
  code: 2,
}
