import sharp from 'sharp'
import { MAX_IMAGE_PIXELS } from '../limits'

const SAMPLE_PIXELS = 400
const SHADES = 8
/** Of a scan's or a screenshot's pixels, at least this share are within two neighbouring shades. */
const LEAST_BACKGROUND = 0.6

const open = (bytes: Buffer) => sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS })

/** Null if it is not made of pixels, or is damaged. */
export const sizeOf = (bytes: Buffer) =>
  open(bytes)
    .metadata()
    .then(
      ({ format, width, height }) => (format === 'svg' ? null : { width, height }),
      () => null,
    )

/** Text stands on an even ground. A photograph has none, and OCR would spend seconds on it for nothing. */
export async function looksLikeScan(bytes: Buffer): Promise<boolean> {
  const pixels = await open(bytes)
    .flatten({ background: 'white' })
    .greyscale()
    .resize(SAMPLE_PIXELS, SAMPLE_PIXELS, { fit: 'inside' })
    .raw()
    .toBuffer()
    .catch(() => null)
  if (!pixels) return false
  const counts = new Array<number>(SHADES).fill(0)
  for (const value of pixels) {
    const shade = Math.floor((value * SHADES) / 256)
    counts[shade] = (counts[shade] ?? 0) + 1
  }
  return counts.some((count, i) => count + (counts[i + 1] ?? 0) >= LEAST_BACKGROUND * pixels.length)
}
