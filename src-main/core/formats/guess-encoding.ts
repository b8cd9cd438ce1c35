import chardet from 'chardet'
import iconv from 'iconv-lite'

// chardet needs a few sentences of prose. A short note or a table of names is judged by whether it decodes into
// likely words.

const SAMPLE_BYTES = 200_000
const MAX_WORDS = 2000
const SURE = { confidence: 30, likeness: 0.9, lead: 0.15 }
/** In the order in which a tie is settled. */
const CANDIDATES = [
  'windows-1252',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-kr',
  'euc-jp',
  'windows-1251',
  'windows-1250',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'koi8-r',
  'macintosh',
]
/** Each of these sets puts its everyday characters between two codes. */
const EVERYDAY: Record<string, [first: number, last: number][]> = {
  gb18030: [
    [0xa1a1, 0xa3fe],
    [0xb0a1, 0xd7f9],
  ],
  big5: [
    [0xa140, 0xa2ce],
    [0xa440, 0xc67e],
  ],
  shift_jis: [
    [0x8140, 0x8396],
    [0x889f, 0x9872],
  ],
  'euc-kr': [
    [0xa1a1, 0xa3fe],
    [0xb0a1, 0xc8fe],
  ],
  'euc-jp': [
    [0xa1a1, 0xa5fe],
    [0xb0a1, 0xcfd3],
  ],
}
const LATIN_WORD = /^[£€§©®°±«»“”„‘’–—…•·¿¡]*(?:\p{Lu}?\p{Ll}*|\p{Lu}+)(?:[’–—]\p{L}+)?[€®™°²³«»“”‘’–—…]*$/u
const OTHER_WORD = /^[«„“]?(?:\p{Lu}?\p{Ll}{2,}|\p{Lo}{2,})[»“”…،؟]?$/u

function wideLikeness(word: string, encoding: string, ranges: readonly [number, number][]): number {
  const wide = [...word].filter((character) => character > '\x7f')
  const everyday = wide.filter((character) => {
    const bytes = iconv.encode(character, encoding)
    const code = bytes.length === 2 && character !== '\ufffd' ? bytes.readUInt16BE() : 0
    const isExtension = encoding !== 'big5' && encoding !== 'shift_jis' && code % 256 < 0xa1
    return !isExtension && ranges.some(([first, last]) => code >= first && code <= last)
  })
  // One such character inside a Latin word is an accented letter and its neighbour.
  return wide.length === 1 && /[a-z]/i.test(word) ? 0 : everyday.length / wide.length
}

function narrowLikeness(word: string): number {
  const [plain, accented] = [/[a-z]/gi, /[^\P{L}a-zA-Z]/gu].map((letters) => word.match(letters)?.length ?? 0) as [
    number,
    number,
  ]
  if (/[^\P{L}\p{sc=Latin}]/u.test(word)) return plain === 0 && OTHER_WORD.test(word) ? 0.95 : 0
  return Number(LATIN_WORD.test(word) && accented <= plain + 1)
}

/** The share of the text's non-ASCII words that could be real ones. */
function likeness(sample: Buffer, encoding: string): number {
  const words = (iconv.decode(sample, encoding).match(/[a-zA-Z\u0080-\u009f\u00a1-\uffff]+/g) ?? [])
    .filter((word) => /[^a-z]/i.test(word))
    .slice(0, MAX_WORDS)
  const ranges = EVERYDAY[encoding]
  const sum = words.reduce(
    (total, word) => total + (ranges ? wideLikeness(word, encoding, ranges) : narrowLikeness(word)),
    0,
  )
  return words.length > 0 ? sum / words.length : 1
}

/** The legacy encoding that best explains bytes which are not Unicode. */
export function guessEncoding(bytes: Buffer): { encoding: string; sure: boolean } {
  const from =
    bytes.lastIndexOf(
      '\n',
      bytes.findIndex((byte) => byte > 0x7f),
    ) + 1
  const sample = bytes.subarray(from, from + SAMPLE_BYTES)
  const votes = new Map(
    chardet
      .analyse(sample)
      .reverse()
      .map(({ name, confidence }) => [
        name
          .toLowerCase()
          .replace(/^iso-8859-1$/, 'windows-1252')
          .replace(/^iso-8859-9$/, 'windows-1254'),
        confidence,
      ]),
  )
  // Hangul and everyday Chinese share their codes, but Chinese also uses those above Hangul's, and fewer spaces.
  const isKorean =
    likeness(sample, 'euc-kr') === 1 && (iconv.decode(sample, 'euc-kr').match(/\p{sc=Hangul}/gu)?.length ?? 0) > 5
  const ranked = [...new Set([...CANDIDATES, ...votes.keys()])]
    .filter((encoding) => !/^(?:utf|ascii)/.test(encoding) && iconv.encodingExists(encoding))
    .map((encoding) => {
      const [like, vote] = [likeness(sample, encoding), votes.get(encoding) ?? 0]
      const head = encoding === 'windows-1252' ? 0.1 : encoding === 'euc-kr' && isKorean ? 0.05 : 0
      return { encoding, like, vote, merit: like + head + vote / 200 }
    })
    .sort((a, b) => b.merit - a.merit)
  const [best = { encoding: 'windows-1252', like: 0, vote: 0, merit: 0 }] = ranked
  const text = iconv.decode(sample, best.encoding)
  const rival = ranked.find(({ encoding }) => iconv.decode(sample, encoding) !== text)
  const leads =
    best.like >= SURE.likeness &&
    best.merit - (rival?.merit ?? 0) >= SURE.lead - (best.encoding === 'windows-1252' ? 0.1 : 0)
  return { encoding: best.encoding, sure: leads || (best.vote >= SURE.confidence && best.like > 0.7) }
}
