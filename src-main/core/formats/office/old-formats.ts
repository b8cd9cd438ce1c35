import { type Block, type Inline, toDocument } from '@firecrawl/anydoc'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { type FlowBlock, placeOf } from '../flow/flow'
import { numbered, type Role, textBlocks } from '../flow/lines'
import type { Run } from '../flow/runs'
import { tableBlocks } from '../flow/table'

// PPT files, Word files from before 1997, and the pictures of a DOC file are read by anydoc.

function explain(error: unknown): PinciteError {
  const message = textOfError(error)
  const { code } = error as { code?: string }
  if (code === 'encrypted') return new PinciteError('file_unsupported', notice('file.encrypted'))
  if (code === 'resourceLimit') return new PinciteError('file_too_large', notice('file.pastLimit', { reason: message }))
  return new PinciteError('file_corrupt', notice('file.damaged', { reason: message }))
}

const runsOf = (content: readonly Inline[] = []): Run[] =>
  content.flatMap(({ kind, text = '', style, content: inner }): Run[] => [
    {
      text: kind === 'lineBreak' ? '\n' : text,
      strong: style?.bold,
      emphasis: style?.italic,
      state: style?.strike ? 'struck' : undefined,
    },
    ...runsOf(inner),
  ])

function blocksOf(blocks: readonly Block[] = [], role: Role = { kind: 'paragraph' }): FlowBlock[] {
  return blocks.flatMap(({ kind, level, list, table, blocks: inner, content, text = '' }) => {
    if (list)
      return list.items.flatMap(({ blocks: own, markerLabel }, i) => {
        const item: Role = { kind: 'item', level: (role.level ?? 0) + 1 }
        if (list.marker === 'bullet') return blocksOf(own, { ...item, marker: '-' })
        return numbered(blocksOf(own, item), markerLabel ?? `${list.start + i}.`)
      })
    if (table)
      return tableBlocks(
        table.grid.map((row) => ({
          cells: row.flatMap(({ cell }) =>
            cell ? { blocks: blocksOf(cell.blocks), across: cell.colSpan, down: cell.rowSpan } : [],
          ),
        })),
      )
    if (inner) return blocksOf(inner, { kind: 'quote' })
    return textBlocks(kind === 'heading' ? { kind: 'heading', level } : role, [{ text }, ...runsOf(content)])
  })
}

export async function readOldFormat(bytes: Buffer): Promise<{ text: FlowBlock[]; pictures: FlowBlock[] }> {
  const { blocks, notes, assets } = await toDocument(bytes).catch((error) => Promise.reject(explain(error)))
  return {
    text: blocksOf([...blocks, ...notes.flatMap((note) => note.blocks)]),
    pictures: assets.map(({ data }, i) =>
      placeOf({ kind: 'picture', name: `picture ${i + 1}`, read: async () => data }),
    ),
  }
}
