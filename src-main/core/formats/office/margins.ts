import type { Element } from 'domhandler'
import { DomUtils, parseDocument } from 'htmlparser2'
import type { DraftBlock } from '../../text/document/document'
import { writeZip, type ZipMember } from '../containers/zip'
import { heading, paragraph } from '../draft-lines'

// What stands beside the body of a DOCX or ODT file, which anydoc leaves out: comments, headers and footers.

const named = (name: string, within: Element | Element[]) => DomUtils.getElementsByTagName(name, within)
const wordText = (element: Element) =>
  named('w:p', element)
    .map((p) => named('w:t', p).map(DomUtils.textContent).join(''))
    .join('\n')

async function elementsOf(members: readonly ZipMember[], file: RegExp, name: RegExp): Promise<Element[]> {
  const found: Element[][] = []
  for (const member of members.filter((candidate) => file.test(candidate.name))) {
    const { children } = parseDocument(String(await member.read()), { xmlMode: true })
    found.push(DomUtils.findAll((element) => name.test(element.name), children))
  }
  return found.flat()
}

const comment = (author: string | undefined, text: string) =>
  paragraph(`Comment${author ? ` by ${author}` : ''}: ${text}`)

export async function marginBlocks(members: readonly ZipMember[]): Promise<DraftBlock[]> {
  const comments = [
    ...(await elementsOf(members, /^word\/comments\.xml$/, /^w:comment$/)).map((element) =>
      comment(element.attribs['w:author'], wordText(element)),
    ),
    ...(await elementsOf(members, /^content\.xml$/, /^office:annotation$/)).map((element) =>
      comment(
        DomUtils.textContent(named('dc:creator', element)),
        named('text:p', element).map(DomUtils.textContent).join('\n'),
      ),
    ),
  ]
  const edges = [
    ...(await elementsOf(members, /^word\/(?:header|footer)\d*\.xml$/, /^w:(?:hdr|ftr)$/)).map(wordText),
    ...(await elementsOf(members, /^styles\.xml$/, /^style:(?:header|footer)/)).map((element) =>
      named('text:p', element).map(DomUtils.textContent).join('\n'),
    ),
  ]
  // A header is stored once, so unlike a PDF's it does not crowd the search.
  const running = [...new Set(edges)]
    .filter((text) => /\p{L}{3}/u.test(text.replace(/page/gi, '')))
    .map((text) => paragraph(text))
  return [
    ...(comments.length > 0 ? [heading('Comments', 1), ...comments] : []),
    ...(running.length > 0 ? [heading('Headers and footers', 1), ...running] : []),
  ]
}

/** anydoc would run an ODT's comments into its text. `marginBlocks` reads them apart. */
export async function withoutComments(members: readonly ZipMember[]): Promise<Buffer | null> {
  const content = String((await members.find(({ name }) => name === 'content.xml')?.read()) ?? '')
  const bare = content.replace(/<office:annotation[\s>][\s\S]*?<\/office:annotation>/g, '')
  if (bare === content) return null
  const files = new Map<string, Buffer>()
  for (const { name, read } of members) files.set(name, await read())
  return writeZip(files.set('content.xml', Buffer.from(bare)))
}
