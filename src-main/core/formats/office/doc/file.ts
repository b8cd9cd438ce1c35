import { CFB } from '@e965/xlsx'
import iconv from 'iconv-lite'

// The containers of a Word 97 file. Offsets are those of Microsoft's specification, [MS-DOC].

/** Places in the header's list of where things are in the table stream. */
const DIRECTORY = {
  styles: 1,
  footnoteMarks: 2,
  footnoteTexts: 3,
  commentMarks: 4,
  commentTexts: 5,
  sections: 6,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  settings: 31,
  pieces: 33,
  authors: 36,
  endnoteMarks: 46,
  endnoteTexts: 47,
  lists: 73,
  listOverrides: 74,
}
/** The stretches of the file's one text, in their order. */
const STORIES = ['body', 'footnote', 'headers', 'macros', 'comment', 'endnote', 'textBoxes', 'headerTextBoxes'] as const
const FIRST_WORD_97_VERSION = 0xc1
const FLAG = { encrypted: 0x100, secondTable: 0x200, narrowPiece: 0x40000000 }
const EMPTY = Buffer.alloc(0)

export type Range = { start: number; end: number }
export type Entry = Range & { data: Buffer }
/** A stretch of the text, which is stored from byte `offset` at `width` bytes a character. */
export type Piece = Range & { offset: number; width: 1 | 2; changes: Buffer }

/** Word's usual table: ascending positions, and then a record of `size` bytes for each stretch between them. */
export function entriesOf(table: Buffer, size: number): Entry[] {
  const count = Math.max(0, Math.floor((table.length - 4) / (4 + size)))
  return Array.from({ length: count }, (_, i) => ({
    start: table.readUInt32LE(4 * i),
    end: table.readUInt32LE(4 * i + 4),
    data: table.subarray(4 * (count + 1) + size * i, 4 * (count + 1) + size * (i + 1)),
  }))
}

/** Text that starts with its length, and where it ends. */
export function textAt(bytes: Buffer, at: number): { text: string; end: number } {
  const end = at + 2 + 2 * bytes.readUInt16LE(at)
  return { text: bytes.toString('utf16le', at + 2, end), end }
}

function piecesOf(table: Buffer): Piece[] {
  const changeLists: Buffer[] = []
  let at = 0
  for (; table.readUInt8(at) === 1; at += 3 + table.readUInt16LE(at + 1))
    changeLists.push(table.subarray(at + 3, at + 3 + table.readUInt16LE(at + 1)))
  return entriesOf(table.subarray(at + 5), 8).map(({ start, end, data }) => {
    const place = data.readUInt32LE(2)
    const change = data.readUInt16LE(6)
    const changes = (change & 1 && changeLists[change >> 1]) || EMPTY
    return place & FLAG.narrowPiece
      ? { start, end, offset: (place - FLAG.narrowPiece) / 2, width: 1, changes }
      : { start, end, offset: place, width: 2, changes }
  })
}

export class DocFile {
  readonly main: Buffer
  readonly data: Buffer
  readonly pieces: Piece[]
  readonly text: string
  readonly #table: Buffer

  private constructor(main: Buffer, table: Buffer, data: Buffer) {
    this.main = main
    this.#table = table
    this.data = data
    this.pieces = piecesOf(this.part('pieces'))
    this.text = this.pieces
      .map(({ start, end, offset, width }) => {
        if (offset + width * (end - start) > main.length || end > main.length)
          throw new RangeError('its text is cut short')
        return iconv.decode(main.subarray(offset, offset + width * (end - start)), width === 1 ? 'cp1252' : 'utf16le', {
          stripBOM: false,
        })
      })
      .join('')
  }

  /** Null for what is not a plain Word 97 file: an older or an encrypted one, or a slide deck. */
  static open(bytes: Buffer): DocFile | null {
    const container = CFB.read(bytes, { type: 'buffer' })
    const stream = (name: string) => Buffer.from(CFB.find(container, `/${name}`)?.content ?? [])
    const main = stream('WordDocument')
    if (main.length === 0 || main.readUInt16LE(2) < FIRST_WORD_97_VERSION) return null
    const flags = main.readUInt16LE(0x0a)
    if (flags & FLAG.encrypted) return null
    return new DocFile(main, stream(flags & FLAG.secondTable ? '1Table' : '0Table'), stream('Data'))
  }

  /** With `isOpenEnded`, all that follows its start: the header leaves the levels out of the lists' length. */
  part(name: keyof typeof DIRECTORY, isOpenEnded = false): Buffer {
    const at = 0x9a + 8 * DIRECTORY[name]
    const start = this.main.readUInt32LE(at)
    const length = this.main.readUInt32LE(at + 4)
    return length === 0 ? EMPTY : this.#table.subarray(start, isOpenEnded ? undefined : start + length)
  }

  story(name: (typeof STORIES)[number]): Range {
    const lengths = STORIES.slice(0, STORIES.indexOf(name) + 1).map((_, i) => this.main.readUInt32LE(0x4c + 4 * i))
    const end = lengths.reduce((sum, length) => sum + length)
    return { start: end - (lengths.at(-1) ?? 0), end: Math.min(end, this.text.length) }
  }
}
