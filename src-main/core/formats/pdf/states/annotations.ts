import type { DocumentAnnotation, ParsedPage, TextItem, WordBox } from '@llamaindex/liteparse'
import type { DraftBlock } from '../../../text/document/document'
import { commentBlock, paragraph } from '../../flow/lines'
import { itemsInBox } from '../form-fields'

/** A link's contents are its description, and a pop-up's are those of its note. */
const NO_REMARK = /^(?:link|popup|widget|freetext|watermark|screen|printermark|trapnet)$/

/** What was typed onto the page. Where the page has no room for it, it is a remark on the text under it. */
function isTypedIn({ subtype, rect }: DocumentAnnotation, { textItems }: ParsedPage): boolean {
  if (subtype !== 'freetext' || !rect) return false
  const isUnder = ({ x, y, width, height, text }: WordBox) =>
    /[\p{L}\p{N}]/u.test(text) &&
    x + width / 2 > rect.x &&
    x + width / 2 < rect.x + rect.width &&
    y + height / 2 > rect.y &&
    y + height / 2 < rect.y + rect.height
  return textItems.flatMap((item) => item.words ?? item).filter(isUnder).length < 3
}

export const typedOn = (page: ParsedPage): TextItem[] =>
  (page.annotations ?? []).flatMap((annotation) =>
    annotation.rect && annotation.contents?.trim() && isTypedIn(annotation, page)
      ? itemsInBox(annotation.contents, annotation.rect, page)
      : [],
  )

/** Sticky notes and the notes on highlights, each placed at its mark. */
export function commentsOn(page: ParsedPage): DraftBlock[] {
  return (page.annotations ?? []).flatMap((annotation) => {
    const { subtype, contents = '', title, rect } = annotation
    const isRemark = subtype === 'freetext' ? !isTypedIn(annotation, page) : !NO_REMARK.test(subtype)
    if (!isRemark || !contents.trim()) return []
    const place = { page: page.pageNum, boxes: rect ? [{ page: page.pageNum, ...rect }] : [] }
    const lines = paragraph(contents.replace(/\r\n?/g, '\n')).lines.map((line) => ({ ...line, ...place }))
    return commentBlock(lines, { author: title?.trim() || undefined })
  })
}
