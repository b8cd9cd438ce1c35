import type { Block, Line } from '../../../contract/document'
import { YEAR } from '../language/quantities'
import { scaleIn } from '../tables/measures'
import { type Content, linesOf } from './document'

const MAX_LINE_CHARS = 200
const BLOCKS_ABOVE = 4
/** How far back the start of a table is sought, when labels and subtotals break it into pieces. */
const MAX_PIECES = 40

const isTableStart = ({ kind, isContinued }: Block) => kind === 'table' && !isContinued

/** Column names are words or years; a row of data has other figures. */
function namesColumns({ text, cells = [] }: Line): boolean {
  const years = text.match(YEAR)?.length ?? 0
  return (
    cells.slice(1).every((cell) => !/\d{3}|\d[.,]\d|^\W*\d+\W*$/.test(cell.replace(YEAR, ''))) &&
    (years > 1 || cells.length > 1)
  )
}

/**
 * The lines needed to read the rows of the table at `blocks[index]`: its caption, its units and its column names.
 */
export function tableContext(content: Content, index: number): Line[] {
  const { blocks } = content
  const table = blocks[index]
  if (!table) return []
  const begun = table.isContinued ? blocks.slice(0, index).findLastIndex(isTableStart) : -1
  if (begun >= 0) return tableContext(content, begun)
  const page = content.lines[table.first - 1]?.page
  const isNear = (block: Block | undefined): block is Block =>
    block !== undefined && block.kind !== 'furniture' && content.lines[block.last - 1]?.page === page
  const isLabel = (block: Block) =>
    block.first === block.last && !/[.。]$/.test(content.lines[block.first - 1]?.text ?? '')

  let start = index
  // In a PDF, a table comes in pieces with labels between them, and only the first has the column names.
  for (let i = index - 1; page !== null && !blocks[start]?.columns && i >= index - MAX_PIECES; i--) {
    const block = blocks[i]
    const opening = content.lines[(blocks[start]?.first ?? 0) - 1]
    if (!isNear(block) || (opening && (opening.text.match(YEAR)?.length ?? 0) > 1 && namesColumns(opening))) break
    if (block.kind === 'table') start = i
    else if (!isLabel(block)) break
  }

  const top = blocks[start] ?? table
  const opening = linesOf(content, { first: top.first, last: Math.min(top.last, top.first + 2) })
  const named = top.hasHeader
    ? linesOf(content, { first: top.first, last: top.first + (top.headerRows ?? 1) - 1 })
    : opening.filter((line) => page !== null && namesColumns(line)).slice(0, 2)
  // A row of a sheet holds its own column names.
  const header = named.filter(({ row }) => row === undefined)
  const above = blocks
    .slice(Math.max(0, start - BLOCKS_ABOVE), start)
    .filter((block) => isNear(block) && block.kind !== 'table')
    .flatMap((block) => content.lines[block.last - 1] ?? [])
  const introducing = above.filter(
    (line, i) => i === above.length - 1 || scaleIn(line.text) || !/[.。]$/.test(line.text),
  )
  return [...introducing, ...header].filter((line) => line.text.length <= MAX_LINE_CHARS)
}
