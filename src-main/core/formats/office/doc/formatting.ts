import { type DocFile, entriesOf, type Range, textAt } from './file'
import {
  type Changes,
  CODE,
  changedFont,
  changedParagraph,
  changesIn,
  type DocFont,
  type DocParagraph,
} from './properties'

type Style = { font: DocFont; characterChanges: Changes; paragraph: DocParagraph }
/** The changes that hold for a range of the main stream's bytes. */
type Stored = Range & { list: Buffer }

const PAGE_BYTES = 512
const BUILT_IN = { lastHeading: 9, title: 62 }
const PARAGRAPH_STYLE = 1
const NO_STYLE: Style = { font: {}, characterChanges: [], paragraph: {} }

function readStyles(sheet: Buffer): (index: number) => Style {
  const records: Buffer[] = []
  for (let at = 2 + sheet.readUInt16LE(); records.length < sheet.readUInt16LE(2); at += 2 + sheet.readUInt16LE(at))
    records.push(sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at)))
  const resolved = new Map<number, Style>()
  return function styleAt(index): Style {
    const record = records[index]
    const known = resolved.get(index)
    if (known || !record?.length) return known ?? NO_STYLE
    resolved.set(index, NO_STYLE)
    const builtIn = record.readUInt16LE() & 0xfff
    const kind = record.readUInt16LE(2) & 0xf
    const base = styleAt(record.readUInt16LE(2) >> 4)
    const name = textAt(record, sheet.readUInt16LE(4))
    const lists: Buffer[] = []
    for (let at = name.end + 2; at + 2 <= record.length; at += 2 + 2 * Math.ceil(record.readUInt16LE(at) / 2))
      lists.push(record.subarray(at + 2, at + 2 + record.readUInt16LE(at)))
    const [forParagraph, forText] = kind === PARAGRAPH_STYLE ? [lists[0]?.subarray(2), lists[1]] : [undefined, lists[0]]
    const ownChanges = forText ? changesIn(forText) : []
    const isHeading = builtIn >= 1 && builtIn <= BUILT_IN.lastHeading
    const otherName = builtIn === BUILT_IN.title ? 'title' : name.text
    const styleName = isHeading ? `heading ${builtIn}` : otherName
    const style = {
      font: changedFont(base.font, ownChanges),
      characterChanges: [...base.characterChanges, ...ownChanges],
      paragraph: { ...changedParagraph(base.paragraph, forParagraph ? changesIn(forParagraph) : []), styleName },
    }
    resolved.set(index, style)
    return style
  }
}

function storedIn(file: DocFile, kind: 'characterPages' | 'paragraphPages'): Stored[] {
  return entriesOf(file.part(kind), 4).flatMap(({ data }) => {
    const page = file.main.subarray(PAGE_BYTES * data.readUInt32LE()).subarray(0, PAGE_BYTES)
    const size = kind === 'characterPages' ? 1 : 13
    const count = page.readUInt8(PAGE_BYTES - 1)
    return entriesOf(page.subarray(0, 4 + count * (4 + size)), size).map(({ start, end, data: place }) => {
      const at = 2 * place.readUInt8()
      const length = at === 0 ? 0 : page.readUInt8(at)
      if (at === 0 || kind === 'characterPages') return { start, end, list: page.subarray(at + 1, at + 1 + length) }
      const list =
        length > 0 ? page.subarray(at + 1, at + 2 * length) : page.subarray(at + 2, at + 2 + 2 * page.readUInt8(at + 1))
      return { start, end, list }
    })
  })
}

/** The first of these ascending ranges that ends after `at`. */
export function rangeAt<T extends Range>(ranges: readonly T[], at: number): T | undefined {
  let low = 0
  let high = ranges.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((ranges[middle]?.end ?? 0) <= at) low = middle + 1
    else high = middle
  }
  return ranges[low]
}

function readFontNames(table: Buffer): string[] {
  const names: string[] = []
  for (let at = 4; at < table.length; at += 1 + table.readUInt8(at))
    names.push(table.toString('utf16le', at + 40, at + 1 + table.readUInt8(at)).split('\0')[0] ?? '')
  return names
}

/** How the text of a Word 97 file is set, at any place in it. */
export class DocFormatting {
  readonly fontNames: string[]
  readonly #file: DocFile
  readonly #styleAt: (index: number) => Style
  readonly #characters: Stored[]
  readonly #paragraphs: Stored[]

  constructor(file: DocFile) {
    this.#file = file
    this.fontNames = readFontNames(file.part('fonts'))
    this.#styleAt = readStyles(file.part('styles'))
    this.#characters = storedIn(file, 'characterPages')
    this.#paragraphs = storedIn(file, 'paragraphPages')
  }

  /** What is stored for the character at `position`, and how far that holds. */
  #stored(all: readonly Stored[], position: number) {
    const { start = 0, end = 0, offset = 0, width = 1, changes } = rangeAt(this.#file.pieces, position) ?? {}
    const byte = offset + width * (position - start)
    const found = rangeAt(all, byte)
    const holds = found !== undefined && found.start <= byte
    const bytesLeft = (holds ? found.end : (found?.start ?? Number.POSITIVE_INFINITY)) - byte
    return {
      list: holds ? found.list : Buffer.alloc(0),
      later: changes ? changesIn(changes) : [],
      end: Math.max(position + 1, Math.min(end, position + Math.ceil(bytesLeft / width))),
    }
  }

  /** The settings of the paragraph whose mark is at `position`, and the font of its style. */
  paragraph(position: number): { settings: DocParagraph; font: DocFont } {
    const { list, later } = this.#stored(this.#paragraphs, position)
    const style = this.#styleAt(list.length >= 2 ? list.readUInt16LE() : 0)
    const { data } = this.#file
    const changes = changesIn(list.subarray(2)).flatMap((change): Changes => {
      if (change[0] !== CODE.longList) return [change]
      const at = change[1].readUInt32LE()
      return changesIn(data.subarray(at + 2, at + 2 + data.readUInt16LE(at)))
    })
    return { settings: changedParagraph(style.paragraph, [...changes, ...later]), font: style.font }
  }

  font(position: number, base: DocFont): { font: DocFont; end: number } {
    const { list, later, end } = this.#stored(this.#characters, position)
    const changes = [...changesIn(list), ...later]
    const style = changes.find(([code]) => code === CODE.characterStyle)?.[1].readUInt16LE()
    const styled = style === undefined ? base : changedFont(base, this.#styleAt(style).characterChanges)
    const font = changedFont(styled, changes)
    return { font: { ...font, name: this.fontNames[font.fontId ?? -1] }, end }
  }
}
