import { DeletedTextRun, Document, HeadingLevel, InsertedTextRun, Packer, Paragraph, TextRun } from 'docx'
import type { Change, ComparedRow } from '../../contract/comparison'
import { separator } from '../text/language/scripts'

/** XML cannot hold control characters, and Word refuses a file that has one. */
const clean = (text: string) => text.replace(/\p{Cc}/gu, ' ')

/** The later version as a Word file, with what differs from the earlier one as tracked changes. */
export function redlineOf({
  rows,
  changes,
}: {
  rows: readonly ComparedRow[]
  changes: readonly Change[]
}): Promise<Buffer> {
  const date = new Date().toISOString()
  let id = 0
  const tracked = (text: string) => ({ text: clean(text), id: ++id, author: 'Pincite', date })
  const paragraphs: { isHeading: boolean; text: string; children: (TextRun | InsertedTextRun | DeletedTextRun)[] }[] =
    []
  for (const { pieces, change, startsParagraph, isHeading } of rows) {
    const { kind, isMoved, before: origin } = changes[change ?? -1] ?? {}
    if (startsParagraph || paragraphs.length === 0) paragraphs.push({ isHeading, text: '', children: [] })
    const paragraph = paragraphs.at(-1) as (typeof paragraphs)[number]
    const text = pieces.map(({ before, after }) => after || before).join('')
    paragraph.children.push(new TextRun(separator(paragraph.text, text)))
    paragraph.text = text
    if (kind === 'moved' || isMoved)
      paragraph.children.push(
        new InsertedTextRun({ ...tracked(`[Moved from ${origin?.section ?? 'elsewhere'}] `), italics: true }),
      )
    for (const { before, after, isChanged } of pieces) {
      // Words that are only taken out leave no space of their own in the later text.
      if (!isChanged)
        paragraph.children.push(
          new TextRun(clean(after)),
          ...(/\s$/.test(before) && !/\s$/.test(after) ? [new DeletedTextRun(tracked(' '))] : []),
        )
      if (isChanged && before) paragraph.children.push(new DeletedTextRun(tracked(before)))
      if (isChanged && after) paragraph.children.push(new InsertedTextRun(tracked(after)))
    }
  }
  const children = paragraphs.map(
    ({ isHeading, children: runs }) =>
      new Paragraph({ children: runs, spacing: { after: 120 }, ...(isHeading && { heading: HeadingLevel.HEADING_2 }) }),
  )
  return Packer.toBuffer(new Document({ creator: 'Pincite', sections: [{ children }] }))
}
