import type { Block } from '../../../contract/document'
import { type Content, linesOf } from '../document/document'

/** A line of running text or a heading, with the list marker that is printed before it. */
export type Opening = { n: number; text: string; page: number | null; block: Block }

const CAN_OPEN: readonly Block['kind'][] = ['heading', 'paragraph', 'item']
const ENDS_IN_PAGE = /(?:(?:\. ?){4}|……|\t| {3})\s*(?:Page )?\d{1,3}$|\.{10}/
const MAX_ENTRY_CHARS = 140

function isContentsEntry(text: string): boolean {
  const numbers = text.match(/\b\d{1,2}\.\d{1,2} \p{Lu}/gu)?.length ?? 0
  const isRunTogether = numbers >= 3 && text.length / numbers < MAX_ENTRY_CHARS / 3
  return (
    isRunTogether || (text.replace(/[.\s]{4,}/g, ' ').length < MAX_ENTRY_CHARS && ENDS_IN_PAGE.test(text.slice(-24)))
  )
}

export const startsBlock = ({ n, block }: Opening) => n === block.first
export const isHeading = ({ block }: Opening) => block.kind === 'heading'

/** The lines at which a part of the outline may begin. An entry in a table of contents begins nothing. */
export const openingsOf = (content: Content): Opening[] =>
  content.blocks
    .filter(({ kind, isComment }) => CAN_OPEN.includes(kind) && !isComment)
    .flatMap((block) =>
      linesOf(content, block).map(({ n, text, page }) => {
        const marker = n === block.first && /\w[.)]$/.test(block.marker ?? '') ? `${block.marker} ` : ''
        return { n, text: marker + text, page, block }
      }),
    )
    .filter(({ text }) => !isContentsEntry(text))
