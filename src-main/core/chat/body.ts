import type { Block } from '../../contract/document'
import type { Judged } from '../evidence/cite'
import type { EvidenceLine } from '../evidence/lines'
import { toRanges } from '../evidence/spans'

/** An answer's sentences and layout, before its citations are numbered. */
export type Body = { blocks: Block[]; judged: Judged[] }

export function joinBodies(bodies: readonly Body[]): Body {
  const joined: Body = { blocks: [], judged: [] }
  for (const { blocks, judged } of bodies) {
    const before = joined.judged.length
    joined.blocks.push(...blocks.map((block) => ({ ...block, first: block.first + before, last: block.last + before })))
    joined.judged.push(...judged)
  }
  return joined
}

/** Words of our own, which rest on no source. */
export const plainly = (text: string, kind: 'paragraph' | 'heading' = 'paragraph'): Body => ({
  blocks: [{ kind, first: 1, last: 1, ...(kind === 'heading' && { level: 3 }) }],
  judged: [{ text, support: 'unchecked', lines: [] }],
})

export const sentenceBody = (sentence: Judged, kind: 'paragraph' | 'item' = 'paragraph'): Body => ({
  blocks: [{ kind, first: 1, last: 1, ...(kind === 'item' && { marker: '-' }) }],
  judged: [sentence],
})

function quoted(lines: readonly EvidenceLine[], role: Omit<Block, 'first' | 'last'>): Body {
  const judged = lines.map(
    (line): Judged => ({
      text: line.text,
      support: 'supported',
      reason: 'quoted',
      lines: [line],
      ...(role.kind === 'table' && { cells: line.cells }),
    }),
  )
  return { blocks: [{ ...role, first: 1, last: lines.length }], judged }
}

/** Source lines as they stand: an item for each, or else a paragraph for each run of neighbours and a table for rows. */
export function quotation(lines: readonly EvidenceLine[], kind?: 'item'): Body {
  if (kind) return joinBodies(lines.map((line) => quoted([line], { kind, marker: '-' })))
  // Neighbouring clauses keep the order in which they came, so that the best is first.
  const places = Map.groupBy(lines, ({ docId, section }) => `${docId} ${section}`).values()
  const ordered = [...places]
    .flatMap(toRanges)
    .flatMap(({ docId, first, last }) =>
      lines.filter((line) => line.docId === docId && line.n >= first && line.n <= last).sort((a, b) => a.n - b.n),
    )
  const runs: EvidenceLine[][] = []
  for (const [i, line] of ordered.entries()) {
    const previous = ordered[i - 1]
    const isSameTable =
      line.cells && previous?.cells && line.needs.some((n) => n === previous.n || previous.needs.includes(n))
    const runsOn =
      previous?.docId === line.docId &&
      (isSameTable || (previous.n === line.n - 1 && previous.blockStart === line.blockStart))
    if (runsOn) runs.at(-1)?.push(line)
    else runs.push([line])
  }
  return joinBodies(
    runs.map((run) => quoted(run, { kind: run.length > 1 && run.every(({ cells }) => cells) ? 'table' : 'paragraph' })),
  )
}
