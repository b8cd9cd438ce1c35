import { Formula } from './Formula'
import './blocks.css'
import { Fragment, type ReactNode } from 'react'
import type { Block, Line, Mark } from '../../src-main/contract/document'

type Piece = Pick<Line, 'text' | 'marks' | 'cells' | 'row'>

type Props = {
  blocks: readonly Block[]
  /** Line `n` of a block is `lines[n - 1]`. */
  lines: readonly Piece[]
  /** The class of line `n`'s text or row. */
  classOf(n: number): string | undefined
  /** What follows line `n`. */
  after?(n: number): ReactNode
}

const ALL_COLUMNS = 100
const TAGS = { strong: 'strong', emphasis: 'em', code: 'code', delete: 'del', raised: 'sup' } as const
const ENDS_UNSPACED = /[\p{sc=Han}\u3000-\u30ff\uff00-\uff65]["”]?$/u

function styled(text: string, marks: readonly Mark[] = []): ReactNode {
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b)
  return cuts.map((at, i) => (
    <Fragment key={at}>
      {marks
        .filter(({ start, end }) => start <= at && at < end)
        .reduce<ReactNode>(
          (inner, { style }) => {
            if (style === 'math') return <Formula tex={text.slice(at, cuts[i + 1])} />
            const Tag = TAGS[style]
            return <Tag>{inner}</Tag>
          },
          text.slice(at, cuts[i + 1]),
        )}
    </Fragment>
  ))
}

const numbered = (block: Block, lines: readonly Piece[]) =>
  lines.slice(block.first - 1, block.last).map((line, i) => ({ ...line, n: block.first + i }))

function TableBlock({ block, lines, classOf, after }: Omit<Props, 'blocks'> & { block: Block }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, which the keyboard must be able to do
    <div className="table-frame" tabIndex={0}>
      <table>
        <tbody>
          {numbered(block, lines).map(({ n, text, row, cells = [text] }) => {
            const Cell = block.hasHeader && n === block.first ? 'th' : 'td'
            return (
              <tr key={n} className={classOf(n)} data-line={n}>
                {row !== undefined && <td className="row-number">{row}</td>}
                {[...cells.entries()].map(([column, cell]) => (
                  <Cell key={column} dir="auto" colSpan={cells.length === 1 ? ALL_COLUMNS : undefined}>
                    {cell}
                    {column === cells.length - 1 && after?.(n)}
                  </Cell>
                ))}
              </tr>
            )
          })}
        </tbody>
      </table>
    </div>
  )
}

function TextBlock({ block, lines, classOf, after }: Omit<Props, 'blocks'> & { block: Block }) {
  const gap = (text: string) => (block.kind === 'code' ? '\n' : ENDS_UNSPACED.test(text) ? '' : ' ')
  const content = numbered(block, lines).map(({ n, text, marks }) => (
    <Fragment key={n}>
      <span className={classOf(n)} data-line={n}>
        {styled(text, marks)}
      </span>
      {after?.(n)}
      {gap(text)}
    </Fragment>
  ))
  const level = Math.min(block.level ?? 1, 6)
  if (block.kind === 'item') {
    const marker = block.marker?.replace('- [x]', '☑').replace('- [ ]', '☐').replace('-', '•')
    return (
      <p className="item" dir="auto" data-marker={marker} style={{ marginInlineStart: `${1.6 * level}em` }}>
        {content}
      </p>
    )
  }
  const Tag =
    block.kind === 'heading'
      ? (`h${level}` as 'h1')
      : block.kind === 'code'
        ? 'pre'
        : block.kind === 'quote'
          ? 'blockquote'
          : 'p'
  return (
    <Tag dir="auto" className={block.kind === 'furniture' ? 'furniture' : undefined}>
      {content}
    </Tag>
  )
}

/** A document or an answer, drawn from its blocks. Nothing in the text can become markup, a link or an image. */
export function Blocks({ blocks, ...rest }: Props) {
  return (
    <div className="blocks">
      {blocks.map((block) =>
        block.kind === 'table' ? (
          <TableBlock key={block.first} block={block} {...rest} />
        ) : (
          <TextBlock key={block.first} block={block} {...rest} />
        ),
      )}
    </div>
  )
}
