import type { Rect } from '@llamaindex/liteparse'
import type { PDFPageProxy } from 'pdfjs-dist'

// liteparse gives whole words, and does not say what was painted over what. pdf.js's list of drawing steps does.

/** `order` counts the steps of drawing. `y` is the baseline. */
export type Glyph = {
  text: string
  x: number
  y: number
  width: number
  size: number
  colour: string | null
  order: number
}
/** Something that was filled. `colour` is null for a picture or a pattern. One that `hides` is an opaque rectangle. */
export type Fill = Rect & { colour: string | null; hides: boolean; order: number }
export type Painting = { glyphs: Glyph[]; fills: Fill[] }

type Matrix = readonly number[]
type DrawnGlyph = { unicode: string; width: number; isSpace: boolean }
type State = {
  matrix: Matrix
  clip: Rect
  colour: string | null
  alpha: number
  isBlended: boolean
  /** The group that it is in is not painted plainly, or is cut to a shape that is no rectangle. */
  isVeiled: boolean
  size: number
  glyphScale: number
  letterSpace: number
  wordSpace: number
  stretch: number
  leading: number
  rise: number
}

const IDENTITY = [1, 0, 0, 1, 0, 0]
/** A path of a move, three or four lines and perhaps a close has no more numbers than this. */
const RECTANGLE_NUMBERS = 16
const CURVE_STEPS = [2, 3]

function times(
  [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: Matrix,
  [g = 1, h = 0, i = 0, j = 1, k = 0, l = 0]: Matrix,
): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f]
}
const moved = (matrix: Matrix, x: number, y: number) => times(matrix, [1, 0, 0, 1, x, y])

function boundsUnder(matrix: Matrix, [x0 = 0, y0 = 0, x1 = 0, y1 = 0]: Iterable<number>): Rect {
  const corners = [moved(matrix, x0, y0), moved(matrix, x1, y1), moved(matrix, x0, y1), moved(matrix, x1, y0)]
  const xs = corners.map((corner) => corner[4] ?? 0)
  const ys = corners.map((corner) => corner[5] ?? 0)
  const x = Math.min(...xs)
  const y = Math.min(...ys)
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }
}

function within(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x)
  const y = Math.max(a.y, b.y)
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  }
}

/** Whether a path has only the corners of its bounds, and all four of them. */
function isRectangle(
  path: ArrayLike<number> | null | undefined,
  [x0, y0, x1, y1]: Iterable<number>,
  matrix: Matrix,
): boolean {
  if (!path || path.length > RECTANGLE_NUMBERS) return false
  const corners = new Set<string>()
  for (let i = 0; i + 2 < path.length; i += 3) {
    const step = path[i] ?? 0
    const x = path[i + 1]
    const y = path[i + 2]
    if (CURVE_STEPS.includes(step) || (x !== x0 && x !== x1) || (y !== y0 && y !== y1)) return false
    corners.add(`${x} ${y}`)
  }
  return corners.size === 4 && (!matrix[0] || !matrix[1])
}

export async function paintingOf(page: PDFPageProxy): Promise<Painting> {
  const { OPS } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  const { fnArray, argsArray } = await page.getOperatorList()
  const { transform, width, height } = page.getViewport({ scale: 1 })
  const start: State = {
    matrix: transform,
    clip: { x: 0, y: 0, width, height },
    colour: '#000000',
    alpha: 1,
    isBlended: false,
    isVeiled: false,
    size: 0,
    glyphScale: 0.001,
    letterSpace: 0,
    wordSpace: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
  }
  const filling: number[] = [
    OPS.fill,
    OPS.eoFill,
    OPS.fillStroke,
    OPS.eoFillStroke,
    OPS.closeFillStroke,
    OPS.closeEOFillStroke,
  ]
  const { glyphs, fills }: Painting = { glyphs: [], fills: [] }
  const saved: State[] = []
  let now = { ...start }
  let [row, pen]: [Matrix, Matrix] = [IDENTITY, IDENTITY]
  let willClip = false

  function startRow(matrix: Matrix): void {
    row = matrix
    pen = matrix
  }

  function show(drawn: readonly (DrawnGlyph | number)[], order: number): void {
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = moved(times(now.matrix, pen), 0, now.rise)
    const size = Math.abs(now.size) * Math.hypot(c, d)
    let advance = 0
    for (const glyph of drawn) {
      if (typeof glyph === 'number') {
        advance -= (glyph * now.size * now.stretch) / 1000
        continue
      }
      const own = glyph.width * now.size * now.glyphScale * now.stretch
      if (glyph.unicode.trim())
        glyphs.push({
          text: glyph.unicode,
          x: e + a * advance,
          y: f + b * advance,
          width: a * own,
          size,
          colour: now.colour,
          order,
        })
      advance += own + (now.letterSpace + (glyph.isSpace ? now.wordSpace : 0)) * now.stretch
    }
    pen = moved(pen, advance, 0)
  }

  function paint(
    step: number,
    path: ArrayLike<number> | undefined,
    extent: Iterable<number> | null,
    order: number,
  ): void {
    const area = extent && within(boundsUnder(now.matrix, extent), now.clip)
    const isPlain = extent !== null && isRectangle(path, extent, now.matrix)
    const hides = isPlain && now.colour !== null && now.alpha === 1 && !now.isBlended && !now.isVeiled
    if (area && filling.includes(step)) fills.push({ ...area, colour: now.colour, hides, order })
    if (area && willClip) now = { ...now, clip: area, isVeiled: now.isVeiled || !isPlain }
    willClip = false
  }

  function adjust([name, value]: [string, unknown]): void {
    if (name === 'ca') now.alpha = Number(value)
    if (name === 'BM') now.isBlended = value !== 'source-over'
    if (name === 'SMask' && value) now.isVeiled = true
  }

  for (const [order, step] of fnArray.entries()) {
    const args = argsArray[order] ?? []
    const [first, second] = args
    switch (step) {
      case OPS.save:
        saved.push({ ...now })
        break
      case OPS.beginGroup:
        saved.push({ ...now })
        now.isVeiled ||= now.alpha < 1 || now.isBlended || Boolean(first.smask)
        break
      case OPS.paintFormXObjectBegin:
        saved.push({ ...now })
        now.matrix = times(now.matrix, first ?? IDENTITY)
        if (second) now.clip = within(boundsUnder(now.matrix, second), now.clip)
        break
      case OPS.beginAnnotation:
        now = { ...start, matrix: times(times(transform, args[2]), args[3]) }
        break
      case OPS.restore:
      case OPS.endGroup:
      case OPS.paintFormXObjectEnd:
        now = saved.pop() ?? now
        break
      case OPS.transform:
        now.matrix = times(now.matrix, args)
        break
      case OPS.setGState:
        first.forEach(adjust)
        break
      case OPS.setFillRGBColor:
        now.colour = first
        break
      case OPS.setFillColorN:
      case OPS.setFillTransparent:
        now.colour = null
        break
      case OPS.clip:
      case OPS.eoClip:
        willClip = true
        break
      case OPS.constructPath:
        paint(first, second?.[0], args[2] ?? null, order)
        break
      case OPS.shadingFill:
        fills.push({ ...now.clip, colour: null, hides: false, order })
        break
      case OPS.setFont:
        now.size = second
        now.glyphScale = (page.commonObjs.has(first) && page.commonObjs.get(first)?.fontMatrix?.[0]) || 0.001
        break
      case OPS.setCharSpacing:
        now.letterSpace = first
        break
      case OPS.setWordSpacing:
        now.wordSpace = first
        break
      case OPS.setHScale:
        now.stretch = first / 100
        break
      case OPS.setLeading:
        now.leading = first
        break
      case OPS.setTextRise:
        now.rise = first
        break
      case OPS.beginText:
        startRow(IDENTITY)
        break
      case OPS.setTextMatrix:
        startRow([...first])
        break
      case OPS.setLeadingMoveText:
        now.leading = -second
        startRow(moved(row, first, second))
        break
      case OPS.moveText:
        startRow(moved(row, first, second))
        break
      case OPS.nextLine:
        startRow(moved(row, 0, -now.leading))
        break
      case OPS.showText:
        show(first, order)
    }
  }
  page.cleanup()
  return { glyphs, fills }
}
