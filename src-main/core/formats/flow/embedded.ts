import { toProblem } from '../../../contract/errors'
import { type Notice, notice } from '../../../contract/notice'
import { type DraftBlock, draftsOf } from '../../text/document/document'
import type { Reading } from '../reading'
import type { Embedded, FlowBlock } from './flow'

/** With less text than this for each picture, the pictures are the content: pasted scans, or slides saved as images. */
const CHARS_PER_PICTURE = 100
/** A smaller picture is a logo, an icon or a signature. */
const LEAST = { bytes: 2000, width: 400, pixels: 60_000 }
/** Beside text, this many pictures are read at once. More may be left for a second reading. */
const PICTURES_AT_ONCE = 4

const textOf = (blocks: readonly DraftBlock[]) => blocks.flatMap(({ lines }) => lines.map(({ text }) => text)).join(' ')

/** Reads the pictures and the files inside one document, and remembers what a reader should be told of them. */
export class EmbeddedFiles {
  isWaiting = false
  readonly #reading: Reading
  readonly #seen = new Set<string>()
  readonly #unread: string[] = []
  readonly #warnings: Notice[] = []
  #scans = 0

  constructor(reading: Reading) {
    this.#reading = reading
  }

  get warnings(): Notice[] {
    const names = this.#unread.map((name) => name.replace(/.*\//, '') || '?')
    return [
      ...this.#warnings,
      ...(names.length > 0
        ? [notice('office.objectsUnread', { count: names.length, names: names.slice(0, 5).join(', ') })]
        : []),
      ...(this.isWaiting ? [notice('office.picturesWaiting')] : []),
    ]
  }

  /** The text of a document or a slide with each file's in its place, and how that was got. */
  async fill(
    flow: readonly FlowBlock[],
  ): Promise<{ blocks: DraftBlock[]; read: 'text' | 'ocr' | 'empty' | 'unreadable' }> {
    const text = textOf(flow)
    const pictures = flow.filter(({ embedded }) => embedded?.kind === 'picture').length
    const areContent = text.length < CHARS_PER_PICTURE * pictures
    const blocks: DraftBlock[] = []
    let wasRecognised = false
    let wasLost = false
    for (const { embedded, ...block } of flow) {
      if (!embedded) blocks.push(block)
      if (!embedded || this.#seen.has(embedded.name)) continue
      this.#seen.add(embedded.name)
      const own =
        embedded.kind === 'picture' ? await this.#picture(embedded, areContent) : await this.#document(embedded)
      for (const inner of own ?? [])
        blocks.push({
          ...inner,
          lines: inner.lines.map((line) => ({ ...line, page: null, boxes: [], cellAreas: undefined })),
        })
      wasRecognised ||= embedded.kind === 'picture' && Boolean(own?.length)
      wasLost ||= own === null
    }
    // Beside text, a picture's own lines say how they were read.
    if (wasRecognised && areContent) return { blocks, read: 'ocr' }
    if (textOf(blocks).trim()) return { blocks, read: 'text' }
    return { blocks, read: wasLost ? 'unreadable' : 'empty' }
  }

  async #document({ name, read }: Embedded): Promise<DraftBlock[]> {
    try {
      const document = await this.#reading.readMember(await read(), name.replace(/.*\//, ''))
      this.#warnings.push(...document.warnings)
      return draftsOf(document)
    } catch (error) {
      const { code } = toProblem(error)
      if (code === 'file_too_large') throw error
      if (code !== 'file_empty') this.#unread.push(name)
      return []
    }
  }

  /** Null if it may hold text, and none could be read. */
  async #picture({ name, read }: Embedded, isContent: boolean): Promise<DraftBlock[] | null> {
    const bytes = await read()
    if (bytes.length < LEAST.bytes) return []
    const { looksLikeScan, sizeOf } = await import('../ocr/picture-kind')
    const size = await sizeOf(bytes)
    if (!size) {
      // A drawing in one of Windows's own formats, which is how a table is pasted as a picture.
      if (bytes.length > 10 * LEAST.bytes) this.#unread.push(name)
      return null
    }
    if (!isContent) {
      if (size.width < LEAST.width || size.width * size.height < LEAST.pixels) return []
      if (!(await looksLikeScan(bytes))) return []
      if (++this.#scans > PICTURES_AT_ONCE && this.#reading.mayPutOffOcr) {
        this.isWaiting = true
        return []
      }
    }
    const picture = await this.#reading.readMember(bytes, name).catch(() => null)
    const blocks = picture ? draftsOf(picture) : []
    if (blocks.length === 0) return null
    if (isContent) return blocks
    return blocks.map((block) => {
      const lines = block.lines.map((line) => ({ ...line, isFromPicture: true }))
      return block.kind === 'heading' ? { kind: 'paragraph', lines } : { ...block, lines }
    })
  }
}
