import './blocks.css'
import { Fragment, type ReactNode } from 'react'
import type { Block, Line } from '../../src-main/contract/document'
import { AsideText, StyledText } from './StyledText'

type Piece = Pick<Line, 'text' | 'marks' | 'cells' | 'row' | 'asides'>

type Props = {
  blocks: readonly Block[]
  /** Line `n` of a block is `lines[n - 1]`. */
  lines: readonly Piece[]
  /** The class of line `n`'s text or row. */
  classOf(n: number): string | undefined
  /** Set if one cell of the cited row is meant. */
  citedColumn?: number
  /** What follows line `n`. */
  after?(n: number): ReactNode
}

const ALL_COLUMNS = 100
const ENDS_UNSPACED = /[\p{sc=Han}\u3000-\u30ff\uff00-\uff65]["”]?$/u

const numbered = (block: Block, lines: readonly Piece[]) =>
  lines.slice(block.first - 1, block.last).map((line, i) => ({ ...line, n: block.first + i }))

/** Whole paragraphs and rows that are not in force, above a line or below it. */
const Apart = ({ asides = [], isAbove = false }: { asides?: Line['asides']; isAbove?: boolean }) =>
  [...asides.entries()].map(
    ([i, aside]) => aside.apart && (aside.at === 0) === isAbove && <AsideText key={i} aside={aside} />,
  )

const ApartRow = ({ asides = [], isAbove = false }: { asides?: Line['asides']; isAbove?: boolean }) =>
  asides.some(({ apart, at }) => apart && (at === 0) === isAbove) && (
    <tr>
      <td colSpan={ALL_COLUMNS}>
        <Apart asides={asides} isAbove={isAbove} />
      </td>
    </tr>
  )

function TableBlock({ block, lines, classOf, after, citedColumn }: Omit<Props, 'blocks'> & { block: Block }) {
  const bodyStart = block.first + (block.hasHeader ? (block.headerRows ?? 1) : 0)
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, which the keyboard must be able to do
    <div className="table-frame" tabIndex={0}>
      <table>
        <tbody>
          {numbered(block, lines).map(({ n, text, row, asides, cells = [text] }) => {
            const Cell = n < bodyStart ? 'th' : 'td'
            const isOneCell = citedColumn !== undefined && classOf(n) === 'cited'
            return (
              <Fragment key={n}>
                <ApartRow asides={asides} isAbove />
                <tr className={isOneCell ? undefined : classOf(n)} data-line={n}>
                  {row !== undefined && <td className="row-number">{row}</td>}
                  {[...cells.entries()].map(([column, cell]) => (
                    <Cell
                      key={column}
                      dir="auto"
                      className={isOneCell && column === citedColumn ? 'cited' : undefined}
                      colSpan={cells.length === 1 ? ALL_COLUMNS : undefined}
                    >
                      <StyledText
                        text={cell}
                        asides={asides?.filter((aside) => !aside.apart && (aside.column ?? 0) === column)}
                      />
                      {column === cells.length - 1 && after?.(n)}
                    </Cell>
                  ))}
                </tr>
                <ApartRow asides={asides} />
              </Fragment>
            )
          })}
        </tbody>
      </table>
    </div>
  )
}

const TAGS: Partial<Record<Block['kind'], 'pre' | 'blockquote'>> = { code: 'pre', quote: 'blockquote' }

function TextBlock({ block, lines, classOf, after }: Omit<Props, 'blocks'> & { block: Block }) {
  function gap(text: string): string {
    if (block.kind === 'code') return '\n'
    return ENDS_UNSPACED.test(text) ? '' : ' '
  }
  const content = numbered(block, lines).map(({ n, text, marks, asides }) => (
    <Fragment key={n}>
      <Apart asides={asides} isAbove />
      <span className={classOf(n)} data-line={n}>
        <StyledText text={text} marks={marks} asides={asides?.filter(({ apart }) => !apart)} />
      </span>
      {after?.(n)}
      {gap(text)}
      <Apart asides={asides} />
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
  const Tag = block.kind === 'heading' ? (`h${level}` as 'h1') : (TAGS[block.kind] ?? 'p')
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
