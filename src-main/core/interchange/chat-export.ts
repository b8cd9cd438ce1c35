import type { Block } from '../../contract/document'
import { toMarkdown } from '../text/document/markdown'
import { joinText } from '../text/language/scripts'
import type { NotedSentence, Transcript } from './transcript'

/** Text from a document or a model must not become a link, an image or HTML in whatever opens the export. */
const inMarkdown = (text: string) => text.replace(/[\\`*_[\]<>]/g, '\\$&')
const inHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

function asMarkdown({ title, exchanges }: Transcript): string {
  const parts = exchanges.flatMap(({ question, blocks, sentences, remarks, comments = [], footnotes }) => [
    question && `## ${inMarkdown(question.replace(/\s+/g, ' '))}`,
    ...remarks.map((remark) => `*${inMarkdown(remark)}*`),
    toMarkdown(
      blocks,
      sentences.map((sentence) => ({
        ...sentence,
        suffix: sentence.flag + sentence.notes.map((n) => `[^${n}]`).join(''),
      })),
      inMarkdown,
    ),
    ...comments.map((comment) => inMarkdown(comment).replace(/\s*\n\s*/g, ' ')),
    footnotes.map(({ n, reference, quote }) => `[^${n}]: ${inMarkdown(reference)}: “${inMarkdown(quote)}”`).join('\n'),
  ])
  return `${[`# ${inMarkdown(title)}`, ...parts].filter(Boolean).join('\n\n')}\n`
}

function blockHtml({ kind, first, last, marker, hasHeader }: Block, all: readonly NotedSentence[]): string {
  const sentences = all.slice(first - 1, last)
  const ending = ({ flag, notes }: NotedSentence) =>
    inHtml(flag) + (notes.length > 0 ? `<sup>${notes.join(', ')}</sup>` : '')
  if (kind === 'table') {
    const rows = sentences.map((row, r) =>
      (row.cells ?? [row.text])
        .map(
          (cell, i, cells) =>
            `<${hasHeader && r === 0 ? 'th' : 'td'}>${inHtml(cell)}${i === cells.length - 1 ? ending(row) : ''}`,
        )
        .join(''),
    )
    return `<table><tr>${rows.join('<tr>')}</table>`
  }
  const texts = sentences.map((sentence) => inHtml(sentence.text) + ending(sentence))
  if (kind === 'code') return `<pre>${texts.join('\n')}</pre>`
  const tag = kind === 'heading' ? 'h3' : 'p'
  return `<${tag} dir="auto" class="${kind}">${marker ? `${inHtml(marker.replace('-', '•'))} ` : ''}${joinText(texts)}</${tag}>`
}

const PRINT_STYLE = `body{font:11pt/1.5 Georgia,"Songti SC","Noto Serif CJK SC",serif}h1{font-size:18pt}h2{font-size:12.5pt;margin-top:2em;break-after:avoid}
.item{margin:.2em 0 .2em 1.5em}.quote{padding-inline-start:1em;border-inline-start:2pt solid #bbb}pre,.comment{white-space:pre-wrap}table{border-collapse:collapse}td,th{border-bottom:1px solid #bbb;padding:3pt 8pt;text-align:start}
aside{margin-top:1em;border-top:1px solid #999;font-size:9pt;color:#333}aside p{margin:.3em 0}`

function asHtml({ title, exchanges }: Transcript): string {
  const body = exchanges.map(({ question, blocks, sentences, remarks, comments = [], footnotes }) => {
    const notes = footnotes.map(
      ({ n, reference, quote }) => `<p><sup>${n}</sup> ${inHtml(reference)}: “<bdi>${inHtml(quote)}</bdi>”</p>`,
    )
    return [
      question && `<h2 dir="auto">${inHtml(question)}</h2>`,
      ...remarks.map((remark) => `<p><i>${inHtml(remark)}</i></p>`),
      ...blocks.map((block) => blockHtml(block, sentences)),
      ...comments.map((comment) => `<p class="comment" dir="auto">${inHtml(comment)}</p>`),
      notes.length > 0 ? `<aside>${notes.join('')}</aside>` : '',
    ].join('')
  })
  return `<!doctype html><meta charset="utf-8"><title>${inHtml(title)}</title><style>${PRINT_STYLE}</style><h1>${inHtml(title)}</h1>${body.join('')}`
}

export async function exportTranscript(transcript: Transcript, format: 'markdown' | 'docx' | 'html'): Promise<Buffer> {
  if (format === 'docx') return (await import('./chat-docx')).asDocx(transcript)
  return Buffer.from((format === 'markdown' ? asMarkdown : asHtml)(transcript))
}
