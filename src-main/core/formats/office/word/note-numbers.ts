import { writeNumber } from '../../flow/number-styles'

export type NoteKind = 'footnote' | 'endnote'
export type NoteNumbering = { style?: string; start?: number; restartsEachSection?: boolean }

const USUAL_STYLES: Record<NoteKind, string> = { footnote: 'decimal', endnote: 'lowerRoman' }

/** The printed numbers of notes. Footnotes and endnotes are counted apart. */
export class NoteNumbers {
  readonly #counts = { footnote: 0, endnote: 0 }
  readonly #sections = { footnote: 0, endnote: 0 }

  next(
    kind: NoteKind,
    { style = USUAL_STYLES[kind], start = 1, restartsEachSection }: NoteNumbering,
    section: number,
  ): string {
    if (restartsEachSection && this.#sections[kind] !== section) this.#counts[kind] = 0
    this.#sections[kind] = section
    return writeNumber(start + this.#counts[kind]++, style)
  }
}
