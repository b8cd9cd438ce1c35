import sharp from 'sharp'

const INK = 170
/** In pixels at about 300 to the inch: a rule is longer than any stroke of a letter, and thinner than a filled box. */
const RULE = { across: 180, down: 110, thickness: 7 }

/** A grey picture without the lines of its tables and forms, which Tesseract reads as letters or trips over. */
export async function withoutRules(picture: Buffer): Promise<Buffer> {
  const { data, info } = await sharp(picture).greyscale().raw().toBuffer({ resolveWithObject: true })
  const { width, height } = info
  const cleaned = Buffer.from(data)
  const isInk = (at: number) => (data[at] ?? 255) < INK
  function sweep(lines: number, length: number, across: number, along: number): void {
    for (let line = 0; line < lines; line++) {
      let run = 0
      let thin = 0
      for (let i = 0; i <= length; i++) {
        const at = line * across + i * along
        if (i < length && isInk(at)) {
          run++
          if (!isInk(at - RULE.thickness * across) && !isInk(at + RULE.thickness * across)) thin++
          continue
        }
        if (run >= (along === 1 ? RULE.across : RULE.down) && thin > 0.7 * run) {
          for (let back = 1; back <= run; back++)
            for (const side of [-across, 0, across]) cleaned[at - back * along + side] = 255
        }
        run = 0
        thin = 0
      }
    }
  }
  sweep(height, width, width, 1)
  sweep(width, height, 1, width)
  return sharp(cleaned, { raw: { width, height, channels: 1 } })
    .png({ compressionLevel: 1 })
    .toBuffer()
}
