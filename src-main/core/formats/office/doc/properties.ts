import type { Font } from '../word/paragraphs'
import type { RowShape } from '../word/story'

// Word stores formatting as lists of changes, each a code and its operand.

/** `symbol` is a character of another font, in place of the text. `dataAt` is where a form field's settings are. */
export type DocFont = Font & { fontId?: number; symbol?: { fontId: number; code: number }; dataAt?: number }
export type DocParagraph = {
  styleName?: string
  outlineLevel?: number
  listId?: number
  listLevel?: number
  tableDepth?: number
  endsRow?: boolean
  row?: RowShape
}

export const CODE = {
  deleted: 0x0800,
  formData: 0x0806,
  bold: 0x0835,
  italic: 0x0836,
  strike: 0x0837,
  hidden: 0x083c,
  doubleStrike: 0x2a53,
  shift: 0x2a48,
  rise: 0x4845,
  characterStyle: 0x4a30,
  font: 0x4a4f,
  dataAt: 0x6a03,
  symbol: 0x6a09,
  inTable: 0x2416,
  endsRow: 0x2417,
  listLevel: 0x260a,
  outlineLevel: 0x2640,
  listId: 0x460b,
  longList: 0x6646,
  tableDepth: 0x6649,
  headerRow: 0x3404,
  cells: 0xd608,
  verticalMerge: 0xd62b,
}
/** The size of an operand, by the top three bits of its code. 0: it starts with its length. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3]
const AS_IN_STYLE = 0x80
const CELL_BYTES = 20

export type Changes = [code: number, operand: Buffer][]

export function changesIn(list: Buffer): Changes {
  const changes: Changes = []
  for (let at = 0; at + 2 < list.length; ) {
    const code = list.readUInt16LE(at)
    const size =
      code === CODE.cells && at + 3 < list.length
        ? list.readUInt16LE(at + 2) + 1
        : OPERAND_BYTES[code >> 13] || list.readUInt8(at + 2) + 1
    if (at + 2 + size <= list.length) changes.push([code, list.subarray(at + 2, at + 2 + size)])
    at += 2 + size
  }
  return changes
}

export function changedFont(base: DocFont, changes: Changes): DocFont {
  const font = { ...base }
  for (const [code, operand] of changes) {
    const value = operand.readUInt8()
    // A switch may also say "as the style has it", or the opposite of that.
    const toggled = (inStyle = false) => (value & AS_IN_STYLE ? inStyle !== (value % 2 === 1) : value === 1)
    if (code === CODE.deleted) font.deleted = toggled()
    else if (code === CODE.bold) font.bold = toggled(base.bold)
    else if (code === CODE.italic) font.italic = toggled(base.italic)
    else if (code === CODE.strike) font.struck = toggled(base.struck)
    else if (code === CODE.doubleStrike) font.struck ||= toggled()
    else if (code === CODE.hidden) font.hidden = toggled(base.hidden)
    else if (code === CODE.shift) font.shift = ([null, 'raised', 'lowered'] as const)[value]
    else if (code === CODE.rise) font.rise = operand.readInt16LE()
    else if (code === CODE.font) font.fontId = operand.readUInt16LE()
    else if (code === CODE.symbol) font.symbol = { fontId: operand.readUInt16LE(), code: operand.readUInt16LE(2) }
    else if (code === CODE.dataAt && changes.some(([other]) => other === CODE.formData))
      font.dataAt = operand.readUInt32LE()
  }
  return font
}

function cellsOf(operand: Buffer): RowShape['cells'] {
  const count = operand.readUInt8(2)
  return Array.from({ length: count }, (_, i) => {
    const at = 3 + 2 * (count + 1) + CELL_BYTES * i
    const flags = at + 2 <= operand.length ? operand.readUInt16LE(at) : 0
    return { right: operand.readInt16LE(5 + 2 * i), joinsLeft: (flags & 3) === 2, joinsAbove: ((flags >> 5) & 3) === 1 }
  })
}

export function changedParagraph(base: DocParagraph, changes: Changes): DocParagraph {
  const paragraph = { ...base }
  const row: RowShape = { cells: [] }
  for (const [code, operand] of changes) {
    const value = operand.readUInt8()
    if (code === CODE.inTable) paragraph.tableDepth ||= value
    else if (code === CODE.tableDepth) paragraph.tableDepth = value
    else if (code === CODE.endsRow) paragraph.endsRow = value === 1
    else if (code === CODE.listId) paragraph.listId = Math.abs(operand.readInt16LE())
    else if (code === CODE.listLevel) paragraph.listLevel = value
    else if (code === CODE.outlineLevel) paragraph.outlineLevel = value
    else if (code === CODE.headerRow) row.isHeader = value === 1
    else if (code === CODE.cells) row.cells = cellsOf(operand)
    else if (code === CODE.verticalMerge)
      Object.assign(row.cells[operand[1] ?? 0] ?? {}, { joinsAbove: operand[2] === 1 })
  }
  return { ...paragraph, row }
}
