import { PDFDocument } from 'pdf-lib'
import sharp from 'sharp'
import { PinciteError, textOfError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { MAX_IMAGE_PIXELS, MAX_PAGES } from './limits'
import { readPdf } from './pdf/read-pdf'
import type { Read, Reading } from './reading'

/** Where a picture does not say how large it is meant to be. */
const SCREEN_DPI = 96
const LONGEST_SIDE_PIXELS = 5000

function explain(error: unknown): PinciteError {
  if (error instanceof PinciteError) return error
  const message = textOfError(error)
  return /pixel limit/.test(message)
    ? new PinciteError('file_too_large', notice('picture.tooLarge', { limit: MAX_IMAGE_PIXELS / 1e6 }))
    : new PinciteError('file_corrupt', notice('picture.damaged', { reason: message.split('\n')[0] ?? '' }))
}

/** One page of the picture, the way up that its camera recorded. */
const pageOf = (bytes: Buffer, index: number) =>
  sharp(bytes, { page: index, limitInputPixels: MAX_IMAGE_PIXELS, failOn: 'error' })
    .autoOrient()
    .flatten({ background: 'white' })
    .resize(LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS, { fit: 'inside', withoutEnlargement: true })

async function asPdf({ bytes, onPages }: Reading): Promise<Buffer> {
  const { format, pages = 1 } = await sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS }).metadata()
  // The further frames of other formats are an animation.
  const pageCount = format === 'tiff' ? pages : 1
  if (pageCount > MAX_PAGES)
    throw new PinciteError('file_too_large', notice('picture.tooManyPages', { pages: pageCount, limit: MAX_PAGES }))
  const pdf = await PDFDocument.create({ updateMetadata: false })
  for (let index = 0; index < pageCount; index++) {
    const { density = 0, autoOrient } = await pageOf(bytes, index).metadata()
    const [width, height] = [autoOrient.width, autoOrient.height].map(
      (pixels) => (72 * pixels) / (density > 72 ? density : SCREEN_DPI),
    ) as [number, number]
    const picture = await pdf.embedJpg(new Uint8Array(await pageOf(bytes, index).jpeg({ quality: 88 }).toBuffer()))
    pdf.addPage([width, height]).drawImage(picture, { x: 0, y: 0, width, height })
    onPages(0, pageCount)
  }
  return Buffer.from(await pdf.save())
}

/** A picture is read, and later shown, as a PDF with one page for each of its own. */
export async function readImage(reading: Reading): Promise<Read> {
  const display = await asPdf(reading).catch((error) => Promise.reject(explain(error)))
  const read = await readPdf({ ...reading, bytes: display, mayPutOffOcr: false }, async ({ pageNum }) => {
    const { data, info } = await pageOf(reading.bytes, pageNum - 1)
      .png({ compressionLevel: 1 })
      .toBuffer({ resolveWithObject: true })
    return { imageBuffer: data, width: info.width }
  })
  return { ...read, display }
}
