import iconv from 'iconv-lite'
import { detect } from 'jschardet'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'

const SAMPLE_CHARS = 200_000
/** Below this, the detector itself calls its answer a guess. */
const SURE = 0.2
/** The encodings that people's files are in, by the detector's name for each and the one that users see. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'utf-32': 'utf-32',
  gb18030: 'gb18030',
  big5: 'big5',
  cp932: 'shift_jis',
  'euc-jp': 'euc-jp',
  cp949: 'euc-kr',
  'koi8-r': 'koi8-r',
  macroman: 'macintosh',
  cp874: 'windows-874',
  ...Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`windows-${1250 + i}`, `windows-${1250 + i}`])),
}

/** The text with `\n` for every line end. Offsets into a text file refer to this form. */
export const decodeAs = (bytes: Buffer, encoding: string) =>
  iconv
    .decode(bytes, encoding)
    .replace(/\r*\n|[\r\u0085\u2028\u2029]/g, '\n')
    .replace(/\ufeff|\cZ\s*$/g, '')

function detectEncoding(bytes: Buffer): { encoding: string; sure: boolean } {
  const { encoding, confidence } = detect(bytes, { detectEncodings: [...Object.keys(ENCODINGS), 'ascii'] })
  return { encoding: ENCODINGS[encoding?.toLowerCase() ?? ''] ?? 'utf-8', sure: confidence >= SURE }
}

/** `chosen` overrides detection. */
export function decodeText(bytes: Buffer, chosen?: string): { text: string; encoding: string; warnings: Notice[] } {
  if (chosen && !iconv.encodingExists(chosen))
    throw new PinciteError('usage', notice('file.unknownEncoding', { encoding: chosen }))
  const { encoding, sure } = chosen ? { encoding: chosen.toLowerCase(), sure: true } : detectEncoding(bytes)
  const text = decodeAs(bytes, encoding)
  const sample = text.slice(0, SAMPLE_CHARS)
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what marks binary data
  const controls = sample.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0
  if (controls > 1 + sample.length / 100) throw new PinciteError('file_unsupported', notice('file.binary'))
  const warnings = []
  if (!sure) warnings.push(notice('file.encodingGuessed', { encoding }))
  if (text.includes('\ufffd')) warnings.push(notice('file.badCharacters', { encoding }))
  return { text, encoding, warnings }
}
