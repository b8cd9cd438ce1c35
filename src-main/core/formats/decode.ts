import chardet from 'chardet'
import iconv from 'iconv-lite'
import { unsupported } from './detect-format'

const SAMPLE_BYTES = 200_000
const SURE_CONFIDENCE = 30
const BYTE_ORDER_MARKS: [string, string][] = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['efbbbf', 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]

/** UTF-16 without a byte order mark: spaces, digits and line ends put zeros on one side only. */
function unmarkedUtf16(sample: Buffer): string | null {
  let even = 0
  let odd = 0
  for (const [i, byte] of sample.entries()) {
    if (byte === 0 && i % 2 === 0) even++
    else if (byte === 0) odd++
  }
  if (Math.max(even, odd) < sample.length / 100 + 1) return null
  return odd > 4 * even ? 'utf-16le' : even > 4 * odd ? 'utf-16be' : null
}

function detectEncoding(bytes: Buffer): { encoding: string; sure: boolean } {
  const head = bytes.toString('hex', 0, 4)
  const certain =
    BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark))?.[1] ?? unmarkedUtf16(bytes.subarray(0, 4096))
  if (certain) return { encoding: certain, sure: true }
  const asUtf8 = bytes.toString('utf8')
  const broken = asUtf8.split('\ufffd').length - 1
  // A UTF-8 file with a stray byte is still UTF-8; other encodings break nearly every non-ASCII character.
  if (broken === 0 || broken * 10 < Buffer.byteLength(asUtf8) - asUtf8.length - 2 * broken) {
    return { encoding: 'utf-8', sure: true }
  }
  const firstHigh = bytes.findIndex((byte) => byte > 0x7f)
  const from = Math.max(0, firstHigh - 1000)
  const guess = chardet
    .analyse(bytes.subarray(from, from + SAMPLE_BYTES))
    .find(({ name }) => !/^(?:UTF|ASCII)/.test(name) && iconv.encodingExists(name))
  const encoding = guess?.name.toLowerCase().replace(/^iso-8859-1$/, 'windows-1252') ?? 'windows-1252'
  return { encoding, sure: (guess?.confidence ?? 0) >= SURE_CONFIDENCE }
}

/** The text with `\n` for every line end. Offsets into a text file refer to this form. */
export const decodeAs = (bytes: Buffer, encoding: string) => iconv.decode(bytes, encoding).replace(/\r\n?/g, '\n')

export function decodeText(bytes: Buffer): { text: string; encoding: string; warnings: string[] } {
  const { encoding, sure } = detectEncoding(bytes)
  const text = decodeAs(bytes, encoding)
  const sample = text.slice(0, SAMPLE_BYTES)
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what marks binary data
  const controls = sample.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0
  if (controls > 1 + sample.length / 100) throw unsupported('a binary file of an unknown kind')
  const warnings = []
  if (!sure) warnings.push(`The text encoding is a guess (${encoding}). If letters look wrong, save the file as UTF-8.`)
  if (text.includes('\ufffd')) warnings.push(`Some characters are not valid ${encoding} and could not be read.`)
  return { text, encoding, warnings }
}
