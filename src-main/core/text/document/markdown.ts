import type { Block, Mark } from '../../../contract/document'
import { inert } from '../../../contract/inert'
import { joinText } from '../language/scripts'

type Printable = { text: string; marks?: Mark[]; cells?: string[] /** Written after the text. */; suffix?: string }

const DELIMITERS: Record<Mark['style'], string> = {
  strong: '**',
  emphasis: '*',
  code: '`',
  delete: '~~',
  math: '$',
  raised: '',
}

/** Code is the innermost of the marks that share an edge. */
const codeFirst = (a: string, b: string) => Number(b === DELIMITERS.code) - Number(a === DELIMITERS.code)

/** What could open HTML, a link, an image or code, and a backslash that could undo the escaping of it. */
const LIVE = /<(?=[a-z/!?]|[^\s<>]{1,64}@)|\](?=[(:])|`|\\(?=[!-/:-@[-`{-~]|$)|^~(?=~~)/gi

/** Text that stays text in whatever renders the Markdown. Ordinary prose is left as it is. */
export const escapeMarkup = (text: string) => inert(text).replace(LIVE, '\\$&')

/** A link's definition is looked for before code is, so `]:` is live even there. */
const isQuotable = (code: string) => !/`|\n|\]:/.test(code) && inert(code) === code

/** Code is printed as it is only where nothing can break it open. Elsewhere it is printed as plain text. */
function withSoundCode(text: string, marks: readonly Mark[]): Mark[] {
  return marks.filter((mark) => {
    if (mark.style !== 'code') return true
    const isEntered = ({ start, end, style }: Mark) =>
      style === 'code' || style === 'math'
        ? start <= mark.end && mark.start <= end
        : [start, end].some((edge) => mark.start < edge && edge < mark.end)
    return isQuotable(text.slice(mark.start, mark.end)) && !marks.some((other) => other !== mark && isEntered(other))
  })
}

function styled({ text, marks: all = [] }: Printable, escapeText: (text: string) => string): string {
  const marks = withSoundCode(text, all)
  const cuts = [...new Set([0, text.length, ...marks.flatMap((mark) => [mark.start, mark.end])])].sort((a, b) => a - b)
  const delimiters = (edge: 'start' | 'end', at: number) =>
    marks.filter((mark) => mark[edge] === at).map((mark) => DELIMITERS[mark.style])
  const isLiteralMark = ({ style }: Mark) =>
    style === 'code' || (style === 'math' && !/<|\]\(/.test(text) && isQuotable(text))
  return cuts
    .map((at, i) => {
      const edges = [...delimiters('end', at).sort(codeFirst), ...delimiters('start', at).sort(codeFirst).reverse()]
      const isLiteral = marks.some((mark) => mark.start <= at && at < mark.end && isLiteralMark(mark))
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
    const code = lines.map((line) => inert(line.text) + (line.suffix ?? '')).join('\n')
    const fence = '`'.repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3))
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
  escapeText: (text: string) => string = escapeMarkup,
): string {
  return blocks
    .filter((block) => block.kind !== 'furniture')
    .map((block, i, all) => {
      const gap = block.kind === 'item' && all[i - 1]?.kind === 'item' ? '\n' : '\n\n'
      return (i === 0 ? '' : gap) + printBlock(block, lines.slice(block.first - 1, block.last), escapeText)
    })
    .join('')
}
