import type { PageRecord } from '../../../contract/document'
import { PinciteError, textOfError } from '../../../contract/errors'
import { type Notice, notice } from '../../../contract/notice'
import { type DraftBlock, numberLines } from '../../text/document/document'
import { isZip, openPackage } from '../containers/zip'
import { EmbeddedFiles } from '../flow/embedded'
import type { FlowBlock } from '../flow/flow'
import { pageWarnings } from '../page-warnings'
import type { Read, Reading } from '../reading'
import { Package } from './package'

type Source = ({ text: FlowBlock[] } | { slides: FlowBlock[][] }) & { warnings?: Notice[] }

const PICTURE_WARNINGS: Partial<Record<PageRecord['read'], Notice>> = {
  ocr: notice('office.picturesByOcr'),
  unreadable: notice('office.onlyPictures'),
}
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: Word marks structure with control characters
const PICTURE_SIGN = /[\x01\x08]/
const OBJECT_FIELD = /\x13\s*EMBED\s+([\w.]*)/g
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: Word marks structure with control characters

async function readPackaged(files: Package): Promise<Source> {
  if (files.has('META-INF/container.xml')) return { text: (await import('./epub')).readEpub(files) }
  if (files.has('content.xml')) {
    const { readOdp, readOdt } = await import('./odf/read-odf')
    return /<(?:\w+:)?presentation[\s>]/.test(files.text('content.xml') ?? '')
      ? { slides: readOdp(files) }
      : { text: readOdt(files) }
  }
  const main = files.linkedAs('', 'officeDocument') ?? 'word/document.xml'
  if (files.linkedAs(main, 'slide')) return { slides: (await import('./slides')).readSlides(files, main) }
  return { text: (await import('./docx/read-docx')).readDocx(files, main) }
}

async function readCompound(bytes: Buffer): Promise<Source> {
  const [{ DocFile }, { readDoc }, { readOldFormat }] = await Promise.all([
    import('./doc/file'),
    import('./doc/read-doc'),
    import('./old-formats'),
  ])
  try {
    const file = DocFile.open(bytes)
    if (file) {
      const pictures = PICTURE_SIGN.test(file.text) ? (await readOldFormat(bytes)).pictures : []
      const objects = Array.from(file.text.matchAll(OBJECT_FIELD), ([, kind]) => kind)
      const names = [...new Set(objects)].join(', ')
      const warnings = objects.length > 0 ? [notice('office.objectsUnread', { count: objects.length, names })] : []
      return { text: [...readDoc(file), ...pictures], warnings }
    }
  } catch (error) {
    throw error instanceof PinciteError
      ? error
      : new PinciteError('file_corrupt', notice('file.damaged', { reason: textOfError(error) }))
  }
  const { text, pictures } = await readOldFormat(bytes)
  return { text: [...text, ...pictures], warnings: [notice('office.oldFormat')] }
}

async function readSource(reading: Reading): Promise<Source> {
  const { bytes } = reading
  if (isZip(bytes)) return readPackaged(await Package.open(await openPackage(reading)))
  if (bytes.toString('latin1', 0, 1) === '{') return { text: (await import('./rtf/read-rtf')).readRtf(bytes) }
  return readCompound(bytes)
}

async function fillSlides(
  slides: readonly FlowBlock[][],
  embedded: EmbeddedFiles,
  { onPages }: Reading,
): Promise<Read> {
  const drafts: DraftBlock[] = []
  const pages: PageRecord[] = []
  for (const [i, slide] of slides.entries()) {
    const { blocks, read } = await embedded.fill(slide)
    for (const block of blocks) drafts.push({ ...block, lines: block.lines.map((line) => ({ ...line, page: i + 1 })) })
    pages.push({ page: i + 1, label: null, read })
    onPages(i + 1, slides.length)
  }
  return { ...numberLines(drafts), pages, warnings: pageWarnings(pages) }
}

async function fillText(text: readonly FlowBlock[], embedded: EmbeddedFiles): Promise<Read> {
  const { blocks, read } = await embedded.fill(text)
  const warning = PICTURE_WARNINGS[read]
  return { ...numberLines(blocks), warnings: warning ? [warning] : [] }
}

/** Word processor files, slides and EPUB. */
export async function readOffice(reading: Reading): Promise<Read> {
  const source = await readSource(reading)
  const embedded = new EmbeddedFiles(reading)
  const read =
    'slides' in source ? await fillSlides(source.slides, embedded, reading) : await fillText(source.text, embedded)
  const warnings = [...(source.warnings ?? []), ...(read.warnings ?? []), ...embedded.warnings]
  return { ...read, warnings, picturesWaiting: embedded.isWaiting }
}
