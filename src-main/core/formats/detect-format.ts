import type { Format } from '../../contract/document'
import { PinciteError } from '../../contract/errors'

const HEAD_BYTES = 1024
const UNREAD_KINDS: [RegExp, string][] = [
  // biome-ignore-start lint/suspicious/noControlCharactersInRegex: file signatures are binary
  [/^PK\x03\x04/, 'an Office, EPUB or ZIP file'],
  [/^\xd0\xcf\x11\xe0/, 'an older Office file'],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP)/s, 'an image'],
  // biome-ignore-end lint/suspicious/noControlCharactersInRegex: file signatures are binary
  [/^\{\\rtf/, 'an RTF file'],
  [/^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)/i, 'a web page'],
]

export const unsupported = (kind: string) =>
  new PinciteError('file_unsupported', `This is ${kind}. Pincite reads PDF, Markdown and plain text.`)

/** The content decides. Only Markdown, which is also plain text, is told by its name. */
export function detectFormat(bytes: Buffer, name: string): Format {
  const head = bytes.toString('latin1', 0, HEAD_BYTES)
  const namedPdf = /\.pdf$/i.test(name)
  if (namedPdf ? head.includes('%PDF-') : /^\W*%PDF-/.test(head)) return 'pdf'
  const unread = UNREAD_KINDS.find(([signature]) => signature.test(head))
  if (unread) throw unsupported(unread[1])
  if (namedPdf) throw new PinciteError('file_corrupt', 'The file is named as a PDF but is not one. It may be damaged.')
  return /\.(?:md|markdown|mdown|mkd|mdx)$/i.test(name) ? 'markdown' : 'text'
}
