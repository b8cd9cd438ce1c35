import type { Format } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Document } from '../text/document/document'
import { isPaper, openingRowsOf, paperOf } from '../text/document/paper'
import { binaryFormat, textFormat } from './detect-format'
import { hiddenTextWarnings } from './hidden-text'
import { MAX_NESTING, nestedTooDeeply } from './limits'
import type { OnPages, Read, Reading, ReadRequest } from './reading'

/** `text` is null for a binary file. Each reader's libraries load only when its format turns up. */
type Reader = (reading: Reading, text: string | null) => Promise<Read>

const office: Reader = async (reading) => (await import('./office/read-office')).readOffice(reading)

const READERS: Record<Format, Reader> = {
  pdf: async (reading) => (await import('./pdf/read-pdf')).readPdf(reading),
  image: async (reading) => (await import('./image')).readImage(reading),
  word: office,
  slides: office,
  ebook: office,
  spreadsheet: async (reading, text) => (await import('./sheets/read-sheets')).readSheets(reading, text),
  email: async (reading, text) => (await import('./containers/email')).readEmail(reading, text),
  archive: async (reading) => (await import('./containers/archive')).readArchive(reading),
  html: async (_, text) => (await import('./html/read-html')).readHtml(text ?? ''),
  markdown: async (_, text) => (await import('./markdown')).readMarkdownFile(text ?? ''),
  data: async (_, text) => (await import('./data')).readData(text ?? ''),
  code: async (_, text) => (await import('./plain-text')).readSourceCode(text ?? ''),
  text: async (_, text) => (await import('./plain-text')).readPagedText(text ?? ''),
}

async function read(file: Omit<Reading, 'readMember'>): Promise<Document> {
  const { bytes, name, depth } = file
  if (bytes.length === 0) throw new PinciteError('file_empty', notice('file.empty'))
  if (depth > MAX_NESTING) throw new PinciteError('file_too_large', notice('archive.tooDeep', { limit: MAX_NESTING }))
  const reading: Reading = {
    ...file,
    readMember: (member, memberName) =>
      read({ ...file, bytes: member, name: memberName, depth: depth + 1, encoding: undefined, mayPutOffOcr: false }),
  }

  const binary = await binaryFormat(bytes, name)
  const decoded = binary ? null : await decodeAnyText(file)
  const format = binary ?? textFormat(decoded?.text ?? '', name)
  // An email gives each of its parts an encoding of its own.
  const decoding = format === 'email' ? null : decoded
  if (format === 'pdf' || format === 'image') file.onPagesToDraw?.()
  const result = await READERS[format](reading, decoded?.text ?? null).catch((error) => {
    throw error instanceof RangeError && /call stack/.test(error.message) ? nestedTooDeeply() : error
  })
  const warnings = [...(decoding?.warnings ?? []), ...(result.warnings ?? []), ...hiddenTextWarnings(result.lines)]
  if (result.lines.length === 0 && warnings.length === 0) throw new PinciteError('file_empty', notice('file.noText'))
  const paper = format === 'word' && isPaper(result) && { paper: paperOf(openingRowsOf(result)) }
  return { pages: [], ...paper, ...result, format, encoding: decoding?.encoding ?? null, warnings }
}

async function decodeAnyText({ bytes, name, encoding }: ReadRequest) {
  const { decodeText } = await import('./decode')
  try {
    return decodeText(bytes, encoding)
  } catch (error) {
    const kind = /\.(pdf|docx?|xlsx?|pptx?|zip|epub|png|jpe?g|tiff?)$/i.exec(name)?.[1]
    if (!kind || encoding) throw error
    throw new PinciteError('file_corrupt', notice('file.misnamed', { kind: kind.toUpperCase() }))
  }
}

export const readDocument = (request: ReadRequest, onPages: OnPages) =>
  read({ ...request, onPages, depth: 0, unpacked: { bytes: 0, members: 0 } })
