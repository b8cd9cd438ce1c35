import { LiteParse } from '@llamaindex/liteparse'
import { degrees, PDFDocument, rgb } from 'pdf-lib'
import sharp from 'sharp'

/** A PDF's first page as a PNG, turned clockwise. */
export async function pictureOf(pdf, turn = 0) {
  const [{ imageBuffer }] = await new LiteParse({ dpi: 150, quiet: true }).screenshot(Buffer.from(pdf), [1])
  return sharp(imageBuffer).rotate(turn).withDensity(150).png().toBuffer()
}

/** A PDF of one picture. `hidden` is a text layer under it, and `watermark` is printed across it. */
export async function scanOf(picture, { hidden = [], watermark = '' } = {}) {
  const pdf = await PDFDocument.create()
  const image = await pdf.embedPng(picture)
  const size = image.scale(72 / 150)
  const page = pdf.addPage([size.width, size.height])
  for (const [i, text] of hidden.entries()) page.drawText(text, { x: 72, y: 750 - 16 * i, size: 11 })
  page.drawImage(image, size)
  if (watermark) page.drawText(watermark, { x: 150, y: 150, size: 60, rotate: degrees(45), color: rgb(0.9, 0.9, 0.9) })
  return pdf.save()
}
