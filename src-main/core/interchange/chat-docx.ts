import {
  Document,
  FootnoteReferenceRun,
  HeadingLevel,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from 'docx'
import type { Checked } from '../../contract/answer'
import type { Block } from '../../contract/document'
import { separator } from '../text/language/scripts'
import type { NotedSentence, Transcript } from './transcript'

const INDENT_TWIPS = 360

/** XML cannot hold control characters, and Word refuses a file that has one. */
const run = (text: string, style: { bold?: boolean; italics?: boolean; font?: string } = {}) =>
  new TextRun({ text: text.replace(/\p{Cc}/gu, ' '), ...style })

const ending = ({ flag, notes }: NotedSentence) => [
  run(flag),
  ...notes.flatMap((n, i) => [
    ...(i > 0 ? [new TextRun({ text: ', ', superScript: true })] : []),
    new FootnoteReferenceRun(n),
  ]),
]

function blockOf(
  { kind, first, last, marker, level = 1, hasHeader }: Block,
  all: readonly NotedSentence[],
): (Paragraph | Table)[] {
  const sentences = all.slice(first - 1, last)
  if (kind === 'code')
    return sentences.map((line) => new Paragraph({ children: [run(line.text, { font: 'Consolas' }), ...ending(line)] }))
  if (kind === 'table') {
    const cellsOf = (row: NotedSentence, bold: boolean) =>
      (row.cells ?? [row.text]).map(
        (cell, i, cells) =>
          new TableCell({
            children: [
              new Paragraph({ children: [run(cell, { bold }), ...(i === cells.length - 1 ? ending(row) : [])] }),
            ],
          }),
      )
    return [
      new Table({
        width: { size: 100, type: WidthType.PERCENTAGE },
        rows: sentences.map((row, r) => new TableRow({ children: cellsOf(row, Boolean(hasHeader) && r === 0) })),
      }),
    ]
  }
  const children = sentences.flatMap((sentence, i) => [
    run(separator(sentences[i - 1]?.text ?? '', sentence.text) + sentence.text),
    ...ending(sentence),
  ])
  if (kind === 'heading') return [new Paragraph({ children, heading: HeadingLevel.HEADING_3 })]
  if (marker === '-') return [new Paragraph({ children, bullet: { level: Math.min(level, 9) - 1 } })]
  return [
    new Paragraph({
      children: [run(marker ? `${marker} ` : ''), ...children],
      spacing: { after: 120 },
      ...((kind === 'item' || kind === 'quote') && { indent: { left: level * INDENT_TWIPS } }),
    }),
  ]
}

export function asDocx({ title, exchanges }: Transcript): Promise<Buffer> {
  const children = exchanges.flatMap(({ question, blocks, sentences, remarks, comments = [] }) => [
    ...(question
      ? [
          new Paragraph({
            children: [run(question)],
            heading: HeadingLevel.HEADING_2,
            spacing: { before: 280, after: 120 },
          }),
        ]
      : []),
    ...remarks.map((remark) => new Paragraph({ children: [run(remark, { italics: true })] })),
    ...blocks.flatMap((block) => blockOf(block, sentences)),
    ...comments.map(
      (comment) => new Paragraph({ children: [run(comment, { italics: true })], spacing: { after: 200 } }),
    ),
  ])
  const footnotes = exchanges
    .flatMap((exchange) => exchange.footnotes)
    .map(({ n, reference, quote }) => [
      n,
      { children: [new Paragraph({ children: [run(` ${reference}: “${quote}”`)] })] },
    ])
  const heading = new Paragraph({ children: [run(title)], heading: HeadingLevel.HEADING_1 })
  return Packer.toBuffer(
    new Document({
      creator: 'Pincite',
      footnotes: Object.fromEntries(footnotes),
      sections: [{ children: [heading, ...children] }],
    }),
  )
}

/** A text alone, with no flags or footnotes. */
export function plainDocx({ blocks, sentences }: Pick<Checked, 'blocks' | 'sentences'>): Promise<Buffer> {
  const bare = sentences.map((sentence) => ({ ...sentence, flag: '', notes: [] }))
  const children = blocks.flatMap((block) => blockOf(block, bare))
  return Packer.toBuffer(new Document({ creator: 'Pincite', sections: [{ children }] }))
}
