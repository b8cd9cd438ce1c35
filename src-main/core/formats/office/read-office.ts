import { type Asset, type Block, type Document as OfficeDocument, toDocument } from '@firecrawl/anydoc'
import type { PageRecord } from '../../../contract/document'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { type DraftBlock, draftsOf, numberLines } from '../../text/document/document'
import { isZip, openPackage, type ZipMember } from '../containers/zip'
import { heading, numbered } from '../draft-lines'
import { pageWarnings } from '../page-warnings'
import type { Read, Reading } from '../reading'
import { acceptInDoc, acceptInRtf } from './accept-changes'
import { type NoteNumbers, officeBlocks, picturesIn } from './blocks'
import { marginBlocks, withoutComments } from './margins'
import { SLIDE_BREAK, withSlideBreaks } from './slide-breaks'

/** With less text than this for each picture, the pictures are the content: pasted scans, or slides saved as images. */
const CHARS_PER_PICTURE = 100
const LEAST_PICTURE_BYTES = 5000

function explain(error: unknown): PinciteError {
  const message = textOfError(error)
  const { code } = error as { code?: string }
  if (code === 'encrypted') return new PinciteError('file_unsupported', notice('file.encrypted'))
  if (code === 'resourceLimit') return new PinciteError('file_too_large', notice('file.pastLimit', { reason: message }))
  return new PinciteError('file_corrupt', notice('file.damaged', { reason: message }))
}

/** The text of a document or a slide, and how it was got. */
async function readStretch(reading: Reading, source: readonly Block[], assets: readonly Asset[], notes: NoteNumbers) {
  const blocks = officeBlocks(source, notes)
  const characters = blocks.flatMap(({ lines }) => lines).reduce((sum, { text }) => sum + text.length, 0)
  const pictures = [...new Set(picturesIn(source))]
    .flatMap((id) => assets[id] ?? [])
    .filter(({ mediaType, data }) => /png|jpeg|tiff|webp|gif/.test(mediaType) && data.length >= LEAST_PICTURE_BYTES)
  const recognised: DraftBlock[] = []
  for (const { data, originPart } of characters < CHARS_PER_PICTURE * pictures.length ? pictures : []) {
    const picture = await reading.readMember(data, originPart).catch(() => null)
    if (picture) recognised.push(...draftsOf(picture))
  }
  const read: PageRecord['read'] =
    recognised.length > 0 ? 'ocr' : characters > 0 ? 'text' : pictures.length > 0 ? 'unreadable' : 'empty'
  return { blocks: [...blocks, ...recognised], read }
}

const onPage = (blocks: readonly DraftBlock[], page: number | null) =>
  blocks.map((block) => ({ ...block, lines: block.lines.map((line) => ({ ...line, page, boxes: [] })) }))

async function readSlides(reading: Reading, { blocks, assets }: OfficeDocument): Promise<Read> {
  const slides: Block[][] = []
  for (const block of blocks) {
    if (block.content?.[0]?.text === SLIDE_BREAK) slides.push([])
    else slides.at(-1)?.push(block)
  }
  const drafts: DraftBlock[] = []
  const pages: PageRecord[] = []
  for (const [i, slide] of slides.entries()) {
    const { blocks: own, read } = await readStretch(reading, slide, assets, new Map())
    // anydoc gives a slide's notes as a quotation.
    drafts.push(
      ...onPage(own, i + 1).map((block) => (block.kind === 'quote' ? { ...block, part: 'Speaker notes' } : block)),
    )
    pages.push({ page: i + 1, label: null, read })
    reading.onPages(i + 1, slides.length)
  }
  return { ...numberLines(drafts), pages, warnings: pageWarnings(pages) }
}

async function asFinalText(bytes: Buffer, members: readonly ZipMember[]): Promise<Buffer> {
  if (isZip(bytes)) return (await withoutComments(members)) ?? bytes
  return bytes.toString('latin1', 0, 1) === '{' ? acceptInRtf(bytes) : acceptInDoc(bytes)
}

/** Word processor files, slides and EPUB. */
export async function readOffice(reading: Reading): Promise<Read> {
  const members = await openPackage(reading)
  const deck = await withSlideBreaks(members)
  const document = await toDocument(deck ?? (await asFinalText(reading.bytes, members))).catch((error) =>
    Promise.reject(explain(error)),
  )
  if (deck) return readSlides(reading, document)

  const notes = new Map(document.notes.map(({ id }, i) => [id, i + 1]))
  const { blocks, read } = await readStretch(reading, document.blocks, document.assets, notes)
  const footnotes = document.notes.flatMap((note) =>
    numbered(officeBlocks(note.blocks, notes), `[^${notes.get(note.id)}]`),
  )
  const all = [
    ...onPage(blocks, null),
    ...(footnotes.length > 0 ? [heading('Notes', 1), ...footnotes] : []),
    ...(await marginBlocks(members)),
  ]
  const warning = {
    ocr: notice('office.picturesByOcr'),
    unreadable: notice('office.onlyPictures'),
    text: null,
    empty: null,
  }[read]
  return { ...numberLines(all), warnings: warning ? [warning] : [] }
}
