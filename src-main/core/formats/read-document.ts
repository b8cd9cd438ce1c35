import { PinciteError } from '../../contract/errors'
import type { Document } from '../document/document'
import { decodeText } from './decode'
import { detectFormat } from './detect-format'
import { readMarkdown } from './markdown'
import { readPdf } from './pdf/read-pdf'
import { readPlainText } from './plain-text'

export type ReadRequest = { bytes: Buffer; name: string; password?: string }
export type OnPages = (pagesDone: number, pageCount: number) => void

export async function readDocument({ bytes, name, password }: ReadRequest, onPages: OnPages): Promise<Document> {
  if (bytes.length === 0) throw new PinciteError('file_empty', 'The file is empty.')
  const format = detectFormat(bytes, name)
  if (format === 'pdf') return readPdf(bytes, password, onPages)
  const { text, encoding, warnings } = decodeText(bytes)
  const content = format === 'markdown' ? readMarkdown(text) : readPlainText(text)
  if (content.lines.length === 0) throw new PinciteError('file_empty', 'The file holds no text.')
  return { ...content, format, pages: [], encoding, warnings }
}
