import type { Font } from '../word/paragraphs'
import type { CellShape, RowShape } from '../word/story'
import type { Control } from './tree'

/** What holds until the end of a group. */
export type Formatting = {
  font: Font
  fontId?: number
  paragraph: { style?: number; outlineLevel?: number; listLevel?: number; isInTable?: boolean }
  /** How many characters follow a Unicode one, for readers that cannot show it. */
  standIns: number
}

const SWITCHES: Record<string, keyof Font> = {
  b: 'bold',
  i: 'italic',
  strike: 'struck',
  striked: 'struck',
  v: 'hidden',
  deleted: 'deleted',
  mvf: 'deleted',
}
const SHIFTS: Record<string, Font['shift']> = { super: 'raised', sub: 'lowered', nosupersub: null }
const PARAGRAPH_SETTINGS: Record<string, string> = { s: 'style', outlinelevel: 'outlineLevel', ilvl: 'listLevel' }

export function formatted(now: Formatting, { word, value }: Control): Formatting {
  const withFont = (font: Font) => ({ ...now, font: { ...now.font, ...font } })
  if (Object.hasOwn(SWITCHES, word)) return withFont({ [SWITCHES[word] as string]: value !== 0 })
  if (Object.hasOwn(SHIFTS, word)) return withFont({ shift: value === 0 ? null : SHIFTS[word] })
  if (Object.hasOwn(PARAGRAPH_SETTINGS, word))
    return { ...now, paragraph: { ...now.paragraph, [PARAGRAPH_SETTINGS[word] as string]: value } }
  switch (word) {
    case 'up':
      return withFont({ rise: value ?? 6 })
    case 'f':
      return { ...now, fontId: value }
    case 'plain':
      return { ...now, font: {}, fontId: undefined }
    case 'pard':
      return { ...now, paragraph: {} }
    case 'intbl':
      return { ...now, paragraph: { ...now.paragraph, isInTable: true } }
    case 'uc':
      return { ...now, standIns: value ?? 1 }
    default:
      return now
  }
}

/** The shape of a table's rows, which holds until it is defined again. */
export class RowDefinition {
  shape: RowShape = { cells: [] }
  #cell: Omit<CellShape, 'right'> = {}

  read({ word, value = 0 }: Control): void {
    if (word === 'trowd') this.shape = { cells: [] }
    else if (word === 'trhdr') this.shape.isHeader = true
    else if (word === 'clvmrg') this.#cell.joinsAbove = true
    else if (word === 'clmrg') this.#cell.joinsLeft = true
    else if (word === 'cellx') {
      this.shape.cells.push({ ...this.#cell, right: value })
      this.#cell = {}
    }
  }
}
