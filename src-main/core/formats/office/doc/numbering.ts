import type { ListLevel } from '../../flow/list-counter'
import type { NumberStyleName } from '../../flow/number-styles'
import { type WordList, WordLists } from '../word/lists'
import type { NoteKind, NoteNumbering } from '../word/note-numbers'
import { type DocFile, entriesOf, type Range, textAt } from './file'
import { changesIn } from './properties'

const STYLES: Record<number, NumberStyleName | 'bullet'> = {
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  5: 'ordinal',
  6: 'cardinalText',
  7: 'ordinalText',
  9: 'chicago',
  10: 'ideographDigital',
  11: 'japaneseCounting',
  14: 'decimalFullWidth',
  18: 'decimalEnclosedCircle',
  20: 'aiueoFullWidth',
  21: 'irohaFullWidth',
  22: 'decimalZero',
  23: 'bullet',
  24: 'ganada',
  25: 'chosung',
  26: 'decimalEnclosedFullstop',
  27: 'decimalEnclosedParen',
  28: 'decimalEnclosedCircleChinese',
  30: 'ideographTraditional',
  31: 'ideographZodiac',
  33: 'taiwaneseCounting',
  34: 'ideographLegalTraditional',
  35: 'taiwaneseCountingThousand',
  37: 'chineseCounting',
  38: 'chineseLegalSimplified',
  39: 'chineseCountingThousand',
  46: 'arabicAlpha',
  47: 'hebrew2',
  48: 'arabicAbjad',
  51: 'hindiNumbers',
  54: 'thaiNumbers',
  58: 'russianLower',
  59: 'russianUpper',
  255: 'none',
}
const BYTES = { list: 28, level: 28, override: 16, section: 12 }
const FLAG = { oneLevel: 1, legal: 4, ownRestart: 8, restarts: 0x10, hasLevel: 0x20 }
/** A section's codes for its notes, and where the file's own settings have the same. */
const NOTES = {
  footnote: { restart: 0x303c, start: 0x503f, style: 0x5040, startAt: 2, styleAt: 492 },
  endnote: { restart: 0x303e, start: 0x5041, style: 0x5042, startAt: 52, styleAt: 494 },
}
const NO_SETTINGS = 0xffffffff

const styleOf = (code: number) => STYLES[code] ?? 'decimal'

function levelAt(table: Buffer, at: number): { level: ListLevel; end: number } {
  const flags = table.readUInt8(at + 5)
  const { text, end } = textAt(table, at + BYTES.level + table.readUInt8(at + 24) + table.readUInt8(at + 25))
  const level = {
    style: styleOf(table.readUInt8(at + 4)),
    // The characters 0 to 8 stand for the numbers of the levels.
    template: [...text].map((character) => (character < '\t' ? `%${character.charCodeAt(0) + 1}` : character)).join(''),
    start: table.readInt32LE(at),
    isLegal: Boolean(flags & FLAG.legal),
    restartsAfter: flags & FLAG.ownRestart ? table.readUInt8(at + 26) : undefined,
  }
  return { level, end }
}

function readDefinitions(table: Buffer): Map<number, ListLevel[]> {
  const count = table.length > 0 ? table.readUInt16LE() : 0
  const definitions = new Map<number, ListLevel[]>()
  let at = 2 + count * BYTES.list
  for (let i = 0; i < count; i++) {
    const record = table.subarray(2 + i * BYTES.list)
    const levels = Array.from({ length: record.readUInt8(26) & FLAG.oneLevel ? 1 : 9 }, () => {
      const { level, end } = levelAt(table, at)
      at = end
      return level
    })
    definitions.set(record.readInt32LE(), levels)
  }
  return definitions
}

export function readLists(file: DocFile): WordLists {
  const definitions = readDefinitions(file.part('lists', true))
  const table = file.part('listOverrides', true)
  const count = table.length > 0 ? table.readUInt32LE() : 0
  const lists = new Map<number, WordList>()
  let at = 4 + count * BYTES.override
  for (let i = 0; i < count; i++) {
    const record = table.subarray(4 + i * BYTES.override)
    const id = record.readInt32LE()
    const list: WordList = { definition: String(id), levels: [...(definitions.get(id) ?? [])], restarts: new Map() }
    at += 4
    for (let left = record.readUInt8(12); left > 0; left--) {
      const start = table.readInt32LE(at)
      const flags = table.readUInt8(at + 4)
      const own = flags & FLAG.hasLevel ? levelAt(table, at + 8) : undefined
      if (own) list.levels[flags & 0xf] = own.level
      if (flags & FLAG.restarts) list.restarts.set(flags & 0xf, own?.level.start ?? start)
      at = own?.end ?? at + 8
    }
    lists.set(i + 1, list)
  }
  return new WordLists(lists)
}

export type Section = Range & Record<NoteKind, NoteNumbering>

export function readSections(file: DocFile): Section[] {
  const settings = file.part('settings')
  const ofFile = (at: number) => (at + 2 <= settings.length ? settings.readUInt16LE(at) : undefined)
  return entriesOf(file.part('sections'), BYTES.section).map(({ start, end, data }) => {
    const at = data.readUInt32LE(2)
    const own = new Map(
      at === NO_SETTINGS ? [] : changesIn(file.main.subarray(at + 2, at + 2 + file.main.readUInt16LE(at))),
    )
    const numbering = (codes: (typeof NOTES)[NoteKind]): NoteNumbering => {
      const style = own.get(codes.style)?.readUInt16LE() ?? ofFile(codes.styleAt)
      const counting = ofFile(codes.startAt) ?? 0
      return {
        style: style === undefined ? undefined : styleOf(style),
        start: own.get(codes.start)?.readUInt16LE() ?? (counting >> 2 || 1),
        restartsEachSection: (own.get(codes.restart)?.readUInt8() ?? counting & 3) === 1,
      }
    }
    return { start, end, footnote: numbering(NOTES.footnote), endnote: numbering(NOTES.endnote) }
  })
}
