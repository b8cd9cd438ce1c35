import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js'
import { findSentences } from './find-sentences'
import { Story } from './story'

const OFFICE = 'http://schemas.openxmlformats.org'
const STORIES = ['word/document.xml', 'word/footnotes.xml', 'word/endnotes.xml']
const COMMENTS = 'word/comments.xml'
const RELATIONS = 'word/_rels/document.xml.rels'
const TYPES = '[Content_Types].xml'
const EMPTY: Record<string, string> = {
  [COMMENTS]: `<w:comments xmlns:w="${OFFICE}/wordprocessingml/2006/main"></w:comments>`,
  [RELATIONS]: `<Relationships xmlns="${OFFICE}/package/2006/relationships"></Relationships>`,
}
const RELATION = `<Relationship Id="pinciteComments" Type="${OFFICE}/officeDocument/2006/relationships/comments" Target="comments.xml"/>`
const TYPE = `<Override PartName="/${COMMENTS}" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"/>`

type Parts = Map<string, Buffer>

async function unpack(bytes: Uint8Array): Promise<Parts> {
  const parts: Parts = new Map()
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    useWebWorkers: false,
  }).getEntries())
    if (!entry.directory) parts.set(entry.filename, Buffer.from(await entry.getData(new Uint8ArrayWriter())))
  return parts
}

async function pack(parts: Parts): Promise<Uint8Array> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false, zip64: false })
  for (const [name, bytes] of parts) await writer.add(name, new Uint8ArrayReader(new Uint8Array(bytes)))
  return writer.close()
}

/** Puts XML at the end of a part's root element, which may be empty. */
function append(parts: Parts, name: string, xml: string): void {
  const part = (parts.get(name)?.toString() ?? EMPTY[name] ?? '').trimEnd()
  const opened = part.replace(/<([\w:]+)([^<]*)\/>$/, '<$1$2></$1>')
  const end = opened.lastIndexOf('</')
  parts.set(name, Buffer.from(opened.slice(0, end) + xml + opened.slice(end)))
}

/** XML cannot hold control characters, and Word refuses a file that has one. */
const escaped = (text: string) =>
  text.replace(/[\p{Cc}\ufffe\uffff]/gu, ' ').replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)

function commentXml(id: number, paragraphs: readonly string[]): string {
  const body = paragraphs.map((text) => `<w:p><w:r><w:t xml:space="preserve">${escaped(text)}</w:t></w:r></w:p>`)
  return `<w:comment w:id="${id}" w:author="Pincite" w:initials="P">${body.join('')}</w:comment>`
}

/** A Word file as it was, with comments on its sentences. All are given, in order, so that a repeated one is told apart. */
export async function withComments(
  docx: Uint8Array,
  sentences: readonly { text: string; comment: readonly string[] }[],
): Promise<Uint8Array> {
  const parts = await unpack(docx)
  const stories = STORIES.filter((name) => parts.has(name)).map(
    (name) => [name, new Story(String(parts.get(name)))] as const,
  )
  const letters = stories.flatMap(([, story]) => story.letters)
  const stretches = findSentences(
    letters.map(({ sign }) => sign).join(''),
    sentences.map(({ text }) => text),
  )
  const taken = Array.from(String(parts.get(COMMENTS) ?? '').matchAll(/\bw:id="(\d+)"/g), ([, id]) => Number(id))

  let id = Math.max(0, ...taken)
  const comments = sentences.flatMap(({ comment }, i) => {
    const [first, end] = (stretches[i] ?? []).map((at) => letters[at])
    if (comment.length === 0 || !first) return []
    const last = end?.story === first.story ? end : first
    id++
    first.story.cuts.push(
      { text: first.text, at: first.start, xml: `<w:commentRangeStart w:id="${id}"/>` },
      {
        text: last.text,
        at: last.end,
        xml: `<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`,
      },
    )
    return commentXml(id, comment)
  })

  for (const [name, story] of stories) parts.set(name, Buffer.from(String(story)))
  if (!parts.get(RELATIONS)?.includes('/relationships/comments"')) append(parts, RELATIONS, RELATION)
  if (!parts.get(TYPES)?.includes(`/${COMMENTS}"`)) append(parts, TYPES, TYPE)
  append(parts, COMMENTS, comments.join(''))
  return pack(parts)
}
