import { writeZip, type ZipMember } from '../containers/zip'

// anydoc returns a deck as one run of blocks. A slide of our own before each real one shows where the slides begin.

export const SLIDE_BREAK = 'pincite-slide-break'

const DECK = 'ppt/presentation.xml'
const DECK_LINKS = 'ppt/_rels/presentation.xml.rels'
const SCHEMAS = 'http://schemas.openxmlformats.org'
const BREAK_SLIDE = `<p:sld xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main"><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${SLIDE_BREAK}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`

/** The deck with its breaks marked, or null if this is not a PPTX file. */
export async function withSlideBreaks(members: readonly ZipMember[]): Promise<Buffer | null> {
  if (!members.some(({ name }) => name === DECK)) return null
  const files = new Map<string, Buffer>()
  for (const { name, read } of members) files.set(name, await read())
  let links = ''
  let count = 0
  const deck = String(files.get(DECK)).replace(/<(?:\w+:)?sldId\s[^>]*?\b\w+:id="([^"]+)"[^>]*>/g, (entry, id) => {
    const name = `${SLIDE_BREAK}-${++count}`
    files.set(`ppt/slides/${name}.xml`, Buffer.from(BREAK_SLIDE))
    links += `<Relationship Id="${name}" Type="${SCHEMAS}/officeDocument/2006/relationships/slide" Target="slides/${name}.xml"/>`
    return entry.replace(`:id="${id}"`, `:id="${name}"`).replace(/\/?>$/, '/>') + entry
  })
  files.set(DECK, Buffer.from(deck))
  files.set(
    DECK_LINKS,
    Buffer.from(String(files.get(DECK_LINKS)).replace('</Relationships>', `${links}</Relationships>`)),
  )
  return writeZip(files)
}
