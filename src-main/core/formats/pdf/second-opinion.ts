import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { ParsedPage, Rect, TextItem } from '@llamaindex/liteparse'
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist'
import { asTyped, RIGHT_TO_LEFT } from './characters'
import { type FramedPage, layOutItems, mirrored, turned } from './frame'

// pdf.js reads what PDFium gets wrong: right-to-left text, vertical text, and fonts that it cannot map.

type Glyph = { unicode: string; width: number }
type Run = { text: string; box: Rect; isVertical: boolean; size: number; font: string }

const RTL_WORD = new RegExp(`${RIGHT_TO_LEFT.source}+`, 'g')
const reversed = (text: string) => [...text].reverse().join('')

export async function openWithPdfJs(bytes: Buffer, password: string | undefined): Promise<PDFDocumentProxy> {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  const folder = (name: string) =>
    `${join(dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')), name)}/`
  return getDocument({
    data: new Uint8Array(bytes),
    password,
    cMapUrl: folder('cmaps'),
    standardFontDataUrl: folder('standard_fonts'),
    maxImageSize: 1,
    verbosity: 0,
  }).promise
}

async function glyphsOf(page: PDFPageProxy): Promise<Glyph[]> {
  const { OPS } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  const { fnArray, argsArray } = await page.getOperatorList()
  return fnArray
    .flatMap((operator, i) => (operator === OPS.showText ? argsArray[i][0] : []))
    .filter((glyph) => glyph?.unicode?.trim())
}

/** pdf.js reverses a right-to-left run letter by letter, so also inside a glyph such as lam-alef. This undoes that. */
function ligatureMender(glyphs: readonly Glyph[]): (text: string) => string {
  const drawn = glyphs.map(({ unicode }) => unicode).join('')
  const mended = glyphs.map(({ unicode }) => reversed(unicode)).join('')
  let cursor = 0
  return (text) => {
    const from = Math.max(0, cursor - 2 * text.length)
    return text.replace(RTL_WORD, (word) => {
      const near = drawn.indexOf(reversed(word), from)
      const at = near >= 0 ? near : drawn.indexOf(reversed(word))
      if (at < 0) return word
      if (word.length > 3) cursor = at
      const right = reversed(mended.slice(at, at + word.length))
      return [...right].sort().join() === [...word].sort().join() ? right : word
    })
  }
}

async function runsOf(page: PDFPageProxy, glyphs: readonly Glyph[]): Promise<Run[]> {
  const viewport = page.getViewport({ scale: 1 })
  const mend = ligatureMender(glyphs)
  const { items } = await page.getTextContent({ disableNormalization: true })
  return items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return []
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = item.transform as number[]
    const size = Math.hypot(c, d)
    const unit = Math.hypot(a, b)
    const isVertical = item.dir === 'ttb'
    const corner = (along: number, up: number) =>
      viewport.convertToViewportPoint(
        e + (along * a) / unit + (up * c) / size,
        f + (along * b) / unit + (up * d) / size,
      )
    const [[x0, y0], [x1, y1]] = (
      isVertical
        ? [corner(-size / 2, 0), corner(size / 2, -item.height)]
        : [corner(0, 0.85 * size), corner(item.width, -0.2 * size)]
    ) as [[number, number], [number, number]]
    const box = { x: Math.min(x0, x1), y: Math.min(y0, y1), width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) }
    const isOnPage =
      box.x < viewport.width && box.y < viewport.height && box.x + box.width > 0 && box.y + box.height > 0
    return isOnPage
      ? {
          text: mend(item.str),
          box,
          isVertical,
          size,
          font: page.commonObjs.has(item.fontName) ? page.commonObjs.get(item.fontName).name : item.fontName,
        }
      : []
  })
}

/** Some programs set vertical text one character at a time, each under the last. */
const isUnder = (run: Run, above: Run | undefined) =>
  above !== undefined &&
  run.text.length === 1 &&
  Math.abs(run.box.x - above.box.x) < run.size / 2 &&
  run.box.y > above.box.y &&
  run.box.y - above.box.y < 1.3 * run.size

function toItem({ text, size, font }: Run, box: Rect, widths: ReadonlyMap<string, number>): TextItem {
  const widthOf = (part: string) =>
    [...part].reduce((sum, character) => sum + (widths.get(character) || (character === ' ' ? 280 : 550)), 0)
  const scale = box.width / widthOf(text)
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    ...box,
    text: asTyped(word),
    x: box.x + scale * widthOf(text.slice(0, index)),
    width: scale * widthOf(word),
  }))
  return { ...box, text: asTyped(text), fontSize: size, fontName: font, words }
}

export async function secondOpinion(
  pdf: PDFDocumentProxy,
  source: ParsedPage,
): Promise<FramedPage & { isVertical: boolean }> {
  const page = await pdf.getPage(source.pageNum)
  const glyphs = await glyphsOf(page)
  const runs = await runsOf(page, glyphs)
  page.cleanup()
  const text = runs.map((run) => run.text).join('')
  const downwards = runs.reduce(
    (sum, run, i) => sum + (run.isVertical || isUnder(run, runs[i - 1]) ? run.text.length : 0),
    0,
  )
  const isVertical = downwards > text.length / 2
  const isRightToLeft = (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0) / 2
  const frame = isRightToLeft ? mirrored(source) : turned(source, isVertical ? 270 : 0)
  const widths = new Map(glyphs.map(({ unicode, width }) => [unicode, width]))
  return {
    ...layOutItems(
      source,
      frame,
      runs.map((run) => toItem(run, frame.fromPage(run.box), widths)),
    ),
    isVertical,
  }
}
