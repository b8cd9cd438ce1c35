import type { Block } from '../../../contract/document'
import { joinText } from '../language/scripts'
import { clauseName, type Path, pathsOf } from '../outline/paths'
import { type Content, linesOf } from './document'
import { tableContext } from './table-context'

const MAX_HEADING_CHARS = 120
const LEADS_IN = /[:：—]$/
const NOWHERE: Path = { attachment: null, clause: null, items: [], depth: 0 }

/** Where a block stands. */
export type Place = {
  /** The headings above it, outermost first. */
  headings: string[]
  /** What a citation calls the place. */
  section: string | null
  /** The numbers of the lines needed to read it: a table's caption and header, or the lead-ins to a list. */
  needs: number[]
}

/** For each block, the lines that lead in to the lists that it is in, outermost first. */
function leadInsOf(content: Content, paths: ReadonlyMap<number, Path>): number[][] {
  let open: { depth: number; line: number }[] = []
  return content.blocks.map((block) => {
    if (block.kind === 'furniture') return []
    const path = paths.get(block.first) ?? NOWHERE
    const isBullet = block.kind === 'item' && !path.opens
    const isItem = isBullet || path.opens === 'item' || (path.opens === 'clause' && path.depth > 1)
    const depth = path.depth + (isBullet ? (block.level ?? 1) : 0)
    // What follows a page break, or a clause's title, carries on the block before.
    if (isItem || path.items.length === 0) open = isItem ? open.filter((leadIn) => leadIn.depth < depth) : []
    const needs = open.filter((leadIn) => leadIn.depth < depth).map(({ line }) => line)
    if (LEADS_IN.test(content.lines[block.last - 1]?.text ?? '')) open.push({ depth, line: block.last })
    return needs
  })
}

function headingText(content: Content, block: Block): string {
  const lines = linesOf(content, { first: block.first, last: Math.min(block.last, block.first + 1) })
  return joinText(lines.map(({ text }) => text)).slice(0, MAX_HEADING_CHARS)
}

/** A statement's title in capitals is often no larger than its figures, and so is not taken for a heading. */
function titleOfTable(content: Content, index: number): string | null {
  const [block, next] = content.blocks.slice(index, index + 2)
  if (block?.kind !== 'paragraph' || next?.kind !== 'table' || block.last - block.first > 1) return null
  const title = headingText(content, block).replace(/ ?\(.*/, '')
  return /^\P{Ll}*\p{Lu}{4}\P{Ll}* \p{Lu}{4}[^\p{Ll}.:]*$/u.test(title) ? title : null
}

/** One place for each block. */
export function placesOf(content: Content): Place[] {
  const paths = pathsOf(content)
  const leadIns = leadInsOf(content, paths)
  let headings: { level: number; text: string }[] = []
  /** The nearest heading, unless a clause or an attachment has begun or ended since. */
  let nearest: string | null = null
  let path = NOWHERE
  let part: string | undefined

  return content.blocks.map((block, index) => {
    if (block.part !== part) path = NOWHERE
    part = block.part
    const own = paths.get(block.first)
    path = own ?? path
    if (own?.opens === 'attachment' && block.kind !== 'heading') headings = headings.slice(0, 1)
    if (own?.opens && (own.opens !== 'item' || own.clause)) nearest = null
    if (block.kind === 'heading') {
      const level = block.level ?? 1
      const text = headingText(content, block)
      headings = [...headings.filter((heading) => heading.level < level), { level, text }]
      if (own?.opens !== 'attachment' && !(own?.clause && own.opens !== 'heading')) nearest = text
    }
    if (!path.clause) nearest = titleOfTable(content, index) ?? nearest
    const section = [part, path.attachment, clauseName(path), part ? null : nearest].filter(Boolean).join(', ') || null
    const needs = block.kind === 'table' ? tableContext(content, index).map(({ n }) => n) : (leadIns[index] ?? [])
    return { headings: headings.map(({ text }) => text), section, needs }
  })
}
