import type { Aside, Block, Format, Line, PageRecord, Paper } from '../../../contract/document'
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
  paper?: Paper
  /** Set if the OCR of some pages was put off. */
  picturesWaiting?: boolean
  /** For a picture, a PDF of it for the viewer. Its boxes refer to this. */
  display?: Uint8Array
}

export type DraftLine = Omit<Line, 'n'>
export type DraftBlock = Omit<Block, 'first' | 'last'> & { lines: DraftLine[] }

/** What a line with no live text leaves behind. The cells of a row become one aside. */
function leftBy({ asides = [] }: DraftLine): Aside[] {
  const [first] = asides
  if (!first) return []
  if (first.column === undefined) return asides.map((aside) => ({ ...aside, at: 0, apart: true }))
  return [{ text: asides.map(({ text }) => text).join(' | '), state: first.state, at: 0, apart: true }]
}

/** Lines without live text get no number. Their asides go to the next line, or at the end to the last. */
export function numberLines(drafts: readonly DraftBlock[]): Content {
  const content: Content = { blocks: [], lines: [] }
  let waiting: Aside[] = []
  for (const { lines, ...block } of drafts) {
    const first = content.lines.length + 1
    for (const line of lines) {
      if (!line.text.trim()) {
        for (const aside of leftBy(line)) waiting.push(aside)
        continue
      }
      const asides = waiting.length > 0 && { asides: [...waiting, ...(line.asides ?? [])] }
      content.lines.push({ n: content.lines.length + 1, ...line, ...asides })
      waiting = []
    }
    if (content.lines.length >= first) content.blocks.push({ ...block, first, last: content.lines.length })
  }
  const last = content.lines.at(-1)
  if (last && waiting.length > 0)
    last.asides = [...(last.asides ?? []), ...waiting.map((aside) => ({ ...aside, at: last.text.length }))]
  return content
}

export const linesOf = ({ lines }: Content, { first, last }: Pick<Block, 'first' | 'last'>) =>
  lines.slice(first - 1, last)

/** An empty cell keeps its place, so that the figures after it stay in their columns. */
export const rowText = (cells: readonly string[]) =>
  cells
    .slice(0, cells.findLastIndex(Boolean) + 1)
    .map((cell) => cell && `${cell} `)
    .join('| ')
    .trimEnd()

/** The reverse of `numberLines`, for putting one text inside another. */
export const draftsOf = (content: Content): DraftBlock[] =>
  content.blocks.map(({ first, last, ...role }) => ({
    ...role,
    lines: linesOf(content, { first, last }).map(
      ({ n: _n, offsets: _offsets, fileLines: _fileLines, ...line }) => line,
    ),
  }))
