import { alignPage } from './align'
import type { FramedPage } from './frame'
import { withRowsWhole } from './loose-words'
import type { ReadPage } from './page-reader'
import { applyFindings, setAside } from './states/page-text'
import { freeProse } from './tables/false-grid'
import { type Regridded, regrid } from './tables/regrid'
import { right, type Word, type WordBlock, wordsIn } from './words'

/** A part that is set sideways is laid out this far below its page, which tells its boxes from the others. */
export const SIDEWAYS_OFFSET = 100_000
const EDGE_SHARE = 0.08

/** Text that runs along the edge of a page, such as an archive's stamp, is no part of its sentences. */
function withStampApart(blocks: WordBlock[], { width }: FramedPage['page']): WordBlock[] {
  const isStamp = ({ upright, box }: Word) =>
    !upright && (right(box) < EDGE_SHARE * width || box.x > (1 - EDGE_SHARE) * width)
  const stamp = blocks.flatMap(wordsIn).filter(isStamp)
  if (stamp.length === 0) return blocks
  const kept = (words: Word[]) => words.filter((word) => !isStamp(word))
  const rest = blocks.map((block) =>
    block.kind === 'table'
      ? { ...block, rows: block.rows.map((row) => row.map(kept)) }
      : { ...block, words: kept(block.words) },
  )
  return [
    ...rest.filter((block) => wordsIn(block).length > 0),
    { kind: 'furniture', words: stamp.sort((a, b) => b.box.y - a.box.y), isNew: true },
  ]
}

function blocksIn(framed: FramedPage): Regridded {
  const blocks = withRowsWhole(alignPage(framed.page).flatMap((block) => freeProse(framed, block)))
  if (framed.findings) applyFindings(blocks, framed.findings)
  return regrid(withStampApart(blocks, framed.page), framed.findings?.rules ?? [])
}

/** A page's blocks of words. A part that is set sideways comes last. */
export function pageBlocks(read: ReadPage): Regridded {
  const lying = read.sideways ? blocksIn(read.sideways).blocks : []
  for (const { box } of lying.flatMap(wordsIn)) box.y += SIDEWAYS_OFFSET
  const upright = blocksIn(read)
  const blocks = [...upright.blocks, ...lying]
  const [first] = blocks.slice(0, 1).flatMap(wordsIn)
  for (const text of read.watermarks ?? []) setAside(first, { text, state: 'watermark', apart: true })
  return { ...upright, blocks }
}
