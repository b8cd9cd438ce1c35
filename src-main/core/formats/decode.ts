import iconv from 'iconv-lite'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { guessEncoding } from './guess-encoding'

const SAMPLE_BYTES = 200_000

const DECLARATION = /<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?([\w-]+)/i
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

/** What a web page or an XML file says of itself. */
function declaredEncoding(bytes: Buffer): string | null {
  const name = DECLARATION.exec(bytes.toString('latin1', 0, 4096))?.[1]?.toLowerCase()
  return name && !/^(?:utf|us-|ascii|iso-8859-1$)/.test(name) && iconv.encodingExists(name) ? widened(name) : null
}

/** Files that claim one of these often use the characters of its superset. */
const widened = (name: string) => name.replace(/^gb(?:k|2312)$/, 'gb18030')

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
  const declared = declaredEncoding(bytes)
  return declared ? { encoding: declared, sure: true } : guessEncoding(bytes)
}

/** The text with `\n` for every line end. Offsets into a text file refer to this form. */
export const decodeAs = (bytes: Buffer, encoding: string) =>
  iconv
    .decode(bytes, encoding)
    .replace(/\r*\n|[\r\u0085\u2028\u2029]/g, '\n')
    .replace(/\ufeff|\cZ\s*$/g, '')

/** `chosen` overrides detection. */
export function decodeText(bytes: Buffer, chosen?: string): { text: string; encoding: string; warnings: Notice[] } {
  if (chosen && !iconv.encodingExists(chosen))
    throw new PinciteError('usage', notice('file.unknownEncoding', { encoding: chosen }))
  const { encoding, sure } = chosen ? { encoding: chosen.toLowerCase(), sure: true } : detectEncoding(bytes)
  const text = decodeAs(bytes, encoding)
  const sample = text.slice(0, SAMPLE_BYTES)
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what marks binary data
  const controls = sample.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0
  if (controls > 1 + sample.length / 100) throw new PinciteError('file_unsupported', notice('file.binary'))
  const warnings = []
  if (!sure) warnings.push(notice('file.encodingGuessed', { encoding }))
  if (text.includes('\ufffd')) warnings.push(notice('file.badCharacters', { encoding }))
  return { text, encoding, warnings }
}
