import type { Block, Format, Line, PageRecord } from '../../../contract/document'
import type { Notice } from '../../../contract/notice'

/** Blocks over lines. Lines are numbered from 1 in reading order, and each is in exactly one block. */
export type Content = { blocks: Block[]; lines: Line[] }

/** What every reader makes of a file. */
export type Document = Content & {
  format: Format
  pages: PageRecord[]
  /** How a text file was decoded. */
  encoding: string | null
  warnings: Notice[]
  /** Set if the OCR of some pages was put off. */
  picturesWaiting?: boolean
  /** For a picture, a PDF of it for the viewer. Its boxes refer to this. */
  display?: Uint8Array
}

export type DraftLine = Omit<Line, 'n'>
export type DraftBlock = Omit<Block, 'first' | 'last'> & { lines: DraftLine[] }

export function numberLines(drafts: readonly DraftBlock[]): Content {
  const content: Content = { blocks: [], lines: [] }
  for (const { lines, ...block } of drafts) {
    const first = content.lines.length + 1
    for (const line of lines) {
      if (line.text.trim()) content.lines.push({ n: content.lines.length + 1, ...line })
    }
    if (content.lines.length >= first) content.blocks.push({ ...block, first, last: content.lines.length })
  }
  return content
}

export const linesOf = ({ lines }: Content, { first, last }: Pick<Block, 'first' | 'last'>) =>
  lines.slice(first - 1, last)

export const rowText = (cells: readonly string[]) => cells.filter(Boolean).join(' | ')

/** The reverse of `numberLines`, for putting one text inside another. */
export const draftsOf = (content: Content): DraftBlock[] =>
  content.blocks.map(({ first, last, ...role }) => ({
    ...role,
    lines: linesOf(content, { first, last }).map(({ n: _n, offsets: _offsets, ...line }) => line),
  }))
