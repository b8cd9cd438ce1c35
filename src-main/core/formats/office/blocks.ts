import type { Block, List, Inline as OfficeInline, Table } from '@firecrawl/anydoc'
import type { DraftBlock } from '../../text/document/document'
import { joinText } from '../../text/language/scripts'
import { heading, type Inline, numbered, ordinal, plainLine, type Role, sentencesOf, table } from '../draft-lines'

/** The number under which each footnote is shown, by its id. */
export type NoteNumbers = ReadonlyMap<string, number>

const FIRST_LABELS: Record<string, string> = {
  decimal: '1',
  lowerAlpha: 'a',
  upperAlpha: 'A',
  lowerRoman: 'i',
  upperRoman: 'I',
}
const STYLES = [
  ['bold', 'strong'],
  ['italic', 'emphasis'],
  ['strike', 'delete'],
  ['code', 'code'],
] as const

function flatten(
  content: readonly OfficeInline[] = [],
  notes: NoteNumbers,
  into: Inline = { text: '', marks: [] },
): Inline {
  for (const { kind, text = '', style, content: inner, noteId = '' } of content) {
    const start = into.text.length
    if (kind === 'lineBreak') into.text += '\n'
    else if (kind === 'noteRef') into.text += `[^${notes.get(noteId) ?? '*'}]`
    else into.text += text.replaceAll('\u00ad', '').replaceAll('\t', ' ')
    flatten(inner, notes, into)
    for (const [, name] of STYLES.filter(([flag]) => style?.[flag])) {
      const open = into.marks.findLast((mark) => mark.style === name)
      if (open?.end === start) open.end = into.text.length
      else into.marks.push({ start, end: into.text.length, style: name })
    }
  }
  return into
}

function listBlocks({ items, marker, start }: List, notes: NoteNumbers, role: Role): DraftBlock[] {
  return items.flatMap(({ blocks, markerLabel, checked }, i) => {
    const own = officeBlocks(blocks, notes, { kind: 'item', level: (role.level ?? 0) + 1 })
    const style = FIRST_LABELS[marker]
    if (style) return numbered(own, markerLabel ?? ordinal(start + i, style))
    const bullet = checked === undefined ? '-' : `- [${checked ? 'x' : ' '}]`
    return own.map((block, j) => (j === 0 && block.kind === 'item' ? { ...block, marker: bullet } : block))
  })
}

function tableBlocks({ grid, headerRows, kind }: Table, notes: NoteNumbers, role: Role): DraftBlock[] {
  const blocksIn = (blocks: readonly Block[] = []) => officeBlocks(blocks, notes, role)
  if (kind === 'layout' || grid.every((row) => row.length < 2))
    return grid.flat().flatMap(({ cell }) => blocksIn(cell?.blocks))
  const rows = grid.map((row, r) =>
    row.map(({ cell, originRow = r, originCol }, column) => {
      // A cell that spans rows belongs to each of them.
      const shown = cell ?? (originCol === column ? grid[originRow]?.[column]?.cell : undefined)
      return joinText(blocksIn(shown?.blocks).flatMap(({ lines }) => lines.map(({ text }) => text)))
    }),
  )
  return [table(rows, rows.length > 1 && (headerRows > 0 || !rows[0]?.some((cell) => /\d/.test(cell))))]
}

export function officeBlocks(
  blocks: readonly Block[],
  notes: NoteNumbers,
  role: Role = { kind: 'paragraph' },
): DraftBlock[] {
  return blocks.flatMap((block): DraftBlock[] => {
    if (block.list) return listBlocks(block.list, notes, role)
    if (block.table) return tableBlocks(block.table, notes, role)
    if (block.blocks) return officeBlocks(block.blocks, notes, { kind: 'quote' })
    if (block.kind === 'codeBlock') return [{ kind: 'code', lines: (block.text ?? '').split('\n').map(plainLine) }]
    const inline = flatten(block.content, notes)
    if (!inline.text.trim()) return []
    return [block.kind === 'heading' ? heading(inline.text, block.level ?? 1) : { ...role, lines: sentencesOf(inline) }]
  })
}

/** The ids of the embedded pictures that these blocks show. */
export function picturesIn(blocks: readonly Block[]): number[] {
  return blocks.flatMap(({ content = [], blocks: inner = [], table: grid, list }) => [
    ...content.flatMap((inline) => [inline, ...(inline.content ?? [])]).flatMap(({ source }) => source?.assetId ?? []),
    ...picturesIn([
      ...inner,
      ...(grid?.grid.flat().flatMap(({ cell }) => cell?.blocks ?? []) ?? []),
      ...(list?.items.flatMap((item) => item.blocks) ?? []),
    ]),
  ])
}
