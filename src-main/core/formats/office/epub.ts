import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { FlowBlock } from '../flow/flow'
import { heading } from '../flow/lines'
import { htmlBlocks } from '../html/read-html'
import type { Package } from './package'
import { child, children, descendants, textIn } from './xml'

/** An e-book's chapters, in the order in which it lists them. */
export function readEpub(files: Package): FlowBlock[] {
  const main = descendants(files.required('META-INF/container.xml'), 'rootfile')[0]?.attrs['full-path'] ?? ''
  const book = files.required(main)
  const items = new Map(
    children(child(book, 'manifest')).map(({ attrs }) => [attrs.id, files.resolve(main, attrs.href ?? '')]),
  )
  const locked = descendants(files.xml('META-INF/encryption.xml'), 'CipherReference').map(({ attrs }) =>
    files.resolve('', attrs.URI ?? ''),
  )
  const blocks = children(child(book, 'spine')).flatMap(({ attrs }) => {
    const path = items.get(attrs.idref) ?? ''
    if (locked.includes(path)) throw new PinciteError('file_unsupported', notice('file.encrypted'))
    return htmlBlocks(files.text(path) ?? '', {
      isXml: true,
      styleSheet: (address) => files.text(files.resolve(path, address)),
      picture: (address) => files.embedded('picture', files.resolve(path, address)),
    })
  })
  const title = textIn(descendants(book, 'title')[0]).trim()
  const opensWithTitle = blocks.find(({ lines }) => lines.length > 0)?.lines[0]?.text === title
  return title && !opensWithTitle ? [heading(title, 1), ...blocks] : blocks
}
