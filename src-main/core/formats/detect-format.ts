import type { Format } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { looksDelimited } from './sheets/delimited'

const HEAD_BYTES = 1024
const HEAD_CHARS = 4000
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: file signatures are binary
const IMAGE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftypavif)/s
const COMPOUND_FILE = /^\xd0\xcf\x11\xe0/
const ZIP = /^PK(?:\x03\x04|\x05\x06)/
const UNREAD_KINDS: [RegExp, Notice][] = [
  [/^(?:Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ)/, notice('file.otherArchive')],
  [/^....ftyp(?:hei[cx]|mif1)/s, notice('file.heic')],
  [/^(?:....ftyp|ID3[\x02-\x04]|OggS\x00|RIFF....(?:WAVE|AVI ))/s, notice('file.media')],
]
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: file signatures are binary

const PACKAGED: Record<string, Format> = {
  doc: 'word',
  docx: 'word',
  odt: 'word',
  rtf: 'word',
  ppt: 'slides',
  pptx: 'slides',
  odp: 'slides',
  epub: 'ebook',
  xlsx: 'spreadsheet',
  ods: 'spreadsheet',
}
const NAMED_PACKAGE = /\.(?:docx|xlsx|pptx|od[tsp]|epub)$/i
const SOURCE_CODE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|[ch]|[ch]pp|cc|cs|php|sh|bash|ps1|bat|sql|r|lua|pl|scala|s?css|ya?ml|toml|ini|vue|svelte|proto|log)$|^(?:Makefile|Dockerfile)$/i
const MAIL_HEADER = /^(?:from|to|subject|date|received|mime-version|message-id|content-type|return-path):/gim

const hasStream = (bytes: Buffer, name: string) => bytes.includes(Buffer.from(name, 'utf16le'))

/** The format that a file's signature gives. Null for text, whose kind `textFormat` tells. */
export async function binaryFormat(bytes: Buffer, name: string): Promise<Format | null> {
  const head = bytes.toString('latin1', 0, HEAD_BYTES)
  const isZip = ZIP.test(head)
  if (!isZip && (/\.pdf$/i.test(name) ? head.includes('%PDF-') : /^\W*%PDF-/.test(head))) return 'pdf'
  if (IMAGE.test(head)) return 'image'
  const unread = UNREAD_KINDS.find(([signature]) => signature.test(head))
  if (unread) throw new PinciteError('file_unsupported', unread[1])
  if (!isZip && !COMPOUND_FILE.test(head) && !head.startsWith('{\\rtf')) return null

  // An email comes first, because the streams of its attachments are inside it.
  if (!isZip && hasStream(bytes, '__substg1.0_')) return 'email'
  if (!isZip && hasStream(bytes, 'EncryptedPackage'))
    throw new PinciteError('file_unsupported', notice('office.encrypted'))
  const { formatFromBytes } = await import('@firecrawl/anydoc')
  const packaged = PACKAGED[formatFromBytes(bytes) ?? '']
  if (packaged) return packaged
  if (!isZip && ['Workbook\0', 'Book\0'].some((stream) => hasStream(bytes, stream))) return 'spreadsheet'
  if (isZip && !NAMED_PACKAGE.test(name)) return 'archive'
  if (isZip && bytes.includes('PK\x05\x06', -66_000, 'latin1') && !bytes.includes('[Content_Types].xml'))
    return 'archive'
  throw new PinciteError('file_corrupt', notice('office.damaged'))
}

function isEmail(head: string): boolean {
  const [headers = ''] = head.replace(/^From .*\n/, '').split('\n\n')
  const isHeaderBlock = headers
    .split('\n')
    .slice(0, -1)
    .every((row) => /^[\w.-]+:|^\s/.test(row))
  return (
    isHeaderBlock && ((headers.match(MAIL_HEADER)?.length ?? 0) >= 3 || /^(?:received|delivered-to):/i.test(headers))
  )
}

/** The content decides where it can. The name settles what it leaves open: any text is also valid Markdown. */
export function textFormat(text: string, name: string): Format {
  const head = text.slice(0, HEAD_CHARS).trimStart()
  const markup = head.replace(/^(?:<\?[^>]*>\s*|<!--[\s\S]*?-->\s*)*/, '')
  if (/^<(?:!doctype html|html|head|body)\b/i.test(markup)) return 'html'
  if (/^<(?:ss:)?Workbook\b/.test(markup)) return 'spreadsheet'
  if (text.endsWith('\f')) return 'text'
  if (/\.(?:md|markdown|mdown|mkd|mdx)$/i.test(name)) return 'markdown'
  if (SOURCE_CODE.test(name) || head.startsWith('#!')) return 'code'
  if (isEmail(head) || (/\.(?:eml|mbox|mht|mhtml)$/i.test(name) && /^(?:From .*\n)?[\w-]+:/.test(head))) return 'email'
  if (/^<(?:p|div|table|h[1-6]|meta|ul|style)[\s>]/i.test(markup) && !head.startsWith('<?xml')) return 'html'
  if (/\.x?html?$/i.test(name) && /<\/\w+>|<br/i.test(text)) return 'html'
  if (/^<[?!\p{L}]/u.test(head) && /<\/[^<>]+>\s*$|\/>\s*$|-->\s*$/.test(text.slice(-200))) return 'data'
  if (/^(?:\{\s*["}]|\[\s*[[{"\d\]-])/.test(head) && /[\]}]\s*$/.test(text.slice(-200))) return 'data'
  if (/\.(?:csv|tsv|tab)$/i.test(name) || looksDelimited(text)) return 'spreadsheet'
  return /^#{1,3} \S.*\n\n/.test(head) ? 'markdown' : 'text'
}
