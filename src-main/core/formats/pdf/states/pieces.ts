import type { Rect } from '@llamaindex/liteparse'
import type { TextState } from '../../../../contract/document'
import type { Look, Run } from '../../flow/runs'
import { bottom, right, union } from '../words'
import type { Fill, Glyph, Painting } from './painting'
import { crosses, type Strike } from './strikes'

/** A part of a word that is set in one way. */
export type Piece = Run & { box: Rect; isBlackedOut?: boolean }

/** In the size of the text that it follows. */
const SHIFTED = { mostSize: 0.87, leastRise: 0.15, mostRise: 0.75, leastDrop: 0.08, mostGap: 0.4 }

const WHITE = '#ffffff'

const touches = (area: Rect, { x, y, width, size }: Glyph) =>
  x + width > area.x && x < right(area) && y > area.y && y - size < bottom(area)
const plain = (text: string) => text.normalize('NFKC')
const isOver = (area: Rect, { x, y, width, size }: Glyph) =>
  x + width / 2 > area.x && x + width / 2 < right(area) && y - 0.55 * size > area.y && y - 0.1 * size < bottom(area)

/** Whether each glyph is raised or lowered beside the last one that was neither. */
function shiftsOf(glyphs: readonly Glyph[]): Look['shift'][] {
  const shiftBeside = (glyph: Glyph, base: Glyph | undefined): Look['shift'] => {
    if (!base || glyph.size > SHIFTED.mostSize * base.size) return undefined
    const rise = (base.y - glyph.y) / base.size
    if (rise >= SHIFTED.leastRise && rise <= SHIFTED.mostRise) return 'raised'
    return -rise >= SHIFTED.leastDrop && -rise < 0.5 ? 'lowered' : undefined
  }
  let base: Glyph | undefined
  return glyphs.map((glyph, i) => {
    const before = glyphs[i - 1]
    const isNext = before && Math.abs(glyph.x - before.x - before.width) < SHIFTED.mostGap * (base?.size ?? 0)
    const shift = isNext ? shiftBeside(glyph, base) : undefined
    if (!shift) base = glyph
    return shift
  })
}

/** Tells how the words of one page are set: raised, struck through, painted over or in the colour of their ground. */
export class PageStates {
  readonly #glyphs: Glyph[]
  readonly #fills: Fill[]
  readonly #shifts: Look['shift'][]
  readonly #strikes: readonly Strike[]
  readonly #hasPictures: boolean
  readonly #byInitial: Map<string, number[]>

  constructor({ glyphs, fills }: Painting, strikes: readonly Strike[], hasPictures: boolean) {
    this.#glyphs = glyphs
    this.#fills = fills.filter(({ width, height }) => width > 2 && height > 3)
    this.#shifts = shiftsOf(glyphs)
    this.#strikes = strikes
    this.#hasPictures = hasPictures
    this.#byInitial = Map.groupBy(glyphs.keys(), (i) => plain(glyphs[i]?.text ?? '').charAt(0))
  }

  /** Undefined for a word that is all plain live text. */
  piecesOf(text: string, box: Rect): Piece[] | undefined {
    const drawn = this.#glyphsOf(text, box)
    const letters = drawn ?? this.#estimated(text, box)
    const pieces: Piece[] = []
    for (const letter of letters) {
      const struck = this.#strikes.some(
        (strike) =>
          crosses(strike, box) &&
          strike.x < letter.box.x + letter.box.width / 2 &&
          strike.end > letter.box.x + letter.box.width / 2,
      )
      const state = letter.state ?? (struck ? 'struck' : undefined)
      const last = pieces.at(-1)
      if (last && last.state === state && (state || last.shift === letter.shift)) {
        last.text += letter.text
        last.box = union(last.box, letter.box)
      } else pieces.push({ ...letter, state })
    }
    return pieces.some(({ state, shift }) => state || shift) ? pieces : undefined
  }

  /** Without its glyphs, a word's letters are taken to be equally wide. */
  #estimated(text: string, box: Rect): Piece[] {
    const letters = this.#strikes.some((strike) => crosses(strike, box)) ? [...text] : []
    const width = box.width / letters.length
    return letters.map((letter, i) => ({ text: letter, box: { ...box, x: box.x + i * width, width } }))
  }

  /** The glyphs that spell a word from the start of its box. Of two such in one place, the one painted last. */
  #glyphsOf(text: string, box: Rect): Piece[] | undefined {
    const wanted = plain(text)
    for (const first of this.#byInitial.get(wanted.charAt(0))?.toReversed() ?? []) {
      const { x = 0, y = 0, size = 0 } = this.#glyphs[first] ?? {}
      if (Math.abs(x - box.x) > size / 2 || y < box.y || y > bottom(box) + 1) continue
      let spelled = ''
      let end = first
      while (spelled.length < wanted.length && wanted.startsWith(spelled) && end < this.#glyphs.length)
        spelled += plain(this.#glyphs[end++]?.text ?? '')
      if (spelled !== wanted) continue
      const own = this.#glyphs.slice(first, end)
      const letters = [...text]
      return own.map((glyph, i) => ({
        text: letters.length === own.length ? (letters[i] ?? '') : plain(glyph.text),
        box: { ...box, x: glyph.x, width: glyph.width },
        shift: this.#shifts[first + i],
        ...this.#visibilityOf(glyph),
      }))
    }
    return undefined
  }

  #visibilityOf(glyph: Glyph): { state?: TextState; isBlackedOut?: boolean } {
    const isDark = (colour: string | null) => /^#(?:[0-3].){3}$/.test(colour ?? '')
    const layers = this.#fills.filter((fill) => isOver(fill, glyph))
    const cover = layers.findLast(({ order, hides }) => hides && order > glyph.order)
    if (cover) return { state: 'covered', isBlackedOut: isDark(cover.colour) }
    const ground = layers.findLast(({ order }) => order < glyph.order)
    if (ground?.hides && isDark(ground.colour) && ground.colour === glyph.colour)
      return { state: 'covered', isBlackedOut: true }
    // Pictures are not in the list of steps, and white text may stand on one.
    if (glyph.colour !== WHITE || this.#hasPictures) return {}
    return this.#fills.some((fill) => fill.colour !== WHITE && touches(fill, glyph)) ? {} : { state: 'hidden' }
  }
}
