import type { OcrFolders } from '../base/config'
import type { Document } from '../text/document/document'

/** What a user can say about how a file is to be read. */
export type ReadOptions = { password?: string; encoding?: string }
export type ReadRequest = ReadOptions & {
  bytes: Buffer
  name: string
  ocrFolders: OcrFolders
  /** The OCR of pictures in a long PDF may be left for a second reading. */
  mayPutOffOcr?: boolean
  /** Told when a PDF or a picture turns up, at any depth. */
  onPagesToDraw?(): void
}
export type OnPages = (pagesDone: number, pageCount: number) => void

/** One file being read. The members of an archive or an email share its limits. */
export type Reading = ReadRequest & {
  onPages: OnPages
  depth: number
  unpacked: { bytes: number; members: number }
  readMember(bytes: Buffer, name: string): Promise<Document>
}

/** What a reader returns: blocks and lines, and the rest where its format has them. */
export type Read = Pick<Document, 'blocks' | 'lines'> & Partial<Omit<Document, 'format'>>
