import type { Block, Mark } from '../../contract/document'
import { joinText } from '../language/scripts'

type Printable = { text: string; marks?: Mark[]; cells?: string[] /** Written after the text. */; suffix?: string }

const DELIMITERS: Record<Mark['style'], string> = { strong: '**', emphasis: '*', code: '`', delete: '~~', math: '$' }

function styled({ text, marks = [] }: Printable, escapeText: (text: string) => string): string {
  const cuts = [...new Set([0, text.length, ...marks.flatMap((mark) => [mark.start, mark.end])])].sort((a, b) => a - b)
  const delimiters = (edge: 'start' | 'end', at: number) =>
    marks.filter((mark) => mark[edge] === at).map((mark) => DELIMITERS[mark.style])
  return cuts
    .map((at, i) => {
      const edges = [...delimiters('end', at), ...delimiters('start', at).reverse()]
      const isLiteral = marks.some(
        ({ start, end, style }) => style === 'math' && start <= at && at < end && !/<|\]\(|\p{Cc}/u.test(text),
      )
      const piece = text.slice(at, cuts[i + 1])
      return edges.join('') + (isLiteral ? piece : escapeText(piece))
    })
    .join('')
}

function table(rows: readonly Printable[], escapeText: (text: string) => string): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.cells?.length ?? 1), 1)
  const printed = rows.map(({ text, cells = [text], suffix = '' }) => {
    const padded = Array.from({ length: width }, (_, i) => escapeText(cells[i] ?? '').replaceAll('|', '\\|'))
    return `| ${padded.join(' | ')}${suffix} |`
  })
  return printed.toSpliced(1, 0, `|${' --- |'.repeat(width)}`).join('\n')
}

function printBlock(block: Block, lines: readonly Printable[], escapeText: (text: string) => string): string {
  if (block.kind === 'table') return table(lines, escapeText)
  if (block.kind === 'code') {
    const code = lines.map((line) => escapeText(line.text) + (line.suffix ?? '')).join('\n')
    const fence = code.includes('```') ? '~~~~' : '```'
    return `${fence}\n${code}\n${fence}`
  }
  const text = joinText(lines.map((line) => styled(line, escapeText) + (line.suffix ?? '')))
  if (block.kind === 'heading') return `${'#'.repeat(Math.min(block.level ?? 1, 6))} ${text}`
  if (block.kind === 'quote') return `> ${text}`
  if (block.kind !== 'item') return text
  const indent = '    '.repeat((block.level ?? 1) - 1)
  return indent + (block.marker ? `${block.marker} ${text}` : text.replace(/^[•▪●◦■·‣]\s*/, '- '))
}

/** Blocks as Markdown, without running headers and footers. */
export function toMarkdown(
  blocks: readonly Block[],
  lines: readonly Printable[],
  escapeText: (text: string) => string = (text) => text,
): string {
  return blocks
    .filter((block) => block.kind !== 'furniture')
    .map((block, i, all) => {
      const gap = i === 0 ? '' : block.kind === 'item' && all[i - 1]?.kind === 'item' ? '\n' : '\n\n'
      return gap + printBlock(block, lines.slice(block.first - 1, block.last), escapeText)
    })
    .join('')
}
