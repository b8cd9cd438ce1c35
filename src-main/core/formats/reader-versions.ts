import type { Format } from '../../contract/document'

/**
 * Raise a format's number with any change to the lines that are read from it, and those of emails and archives, which
 * may hold it. Libraries then read such files anew in the background.
 */
export const READER_VERSIONS: Record<Format, number> = {
  pdf: 2,
  image: 2,
  email: 2,
  archive: 2,
  word: 1,
  slides: 1,
  spreadsheet: 1,
  ebook: 1,
  html: 1,
  markdown: 1,
  text: 1,
  data: 1,
  code: 1,
}
