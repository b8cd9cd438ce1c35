import { writeZip, type ZipMember } from '../containers/zip'

const SHEET = /(?:^|\/)worksheets\/[^/]+\.xml$/i
const LINK_OVER_RANGE = /<(?:\w+:)?hyperlink\s[^<>]*?\bref\s*=\s*["'][^"'<>:]*:[^<>]*>/g

/**
 * SheetJS makes a cell for every place that a link covers, which may be the whole sheet. Links are not read, so those
 * over a range are taken out first. Null if there are none.
 */
export async function withoutWideLinks(members: readonly ZipMember[]): Promise<Buffer | null> {
  const changed = new Map<string, Buffer>()
  for (const { name, read } of members.filter((member) => SHEET.test(member.name))) {
    const xml = (await read()).toString('latin1')
    const cut = xml.replace(LINK_OVER_RANGE, '')
    if (cut.length < xml.length) changed.set(name, Buffer.from(cut, 'latin1'))
  }
  if (changed.size === 0) return null
  for (const { name, read } of members) if (!changed.has(name)) changed.set(name, await read())
  return writeZip(changed)
}
