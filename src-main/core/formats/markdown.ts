import type { Nodes, PhrasingContent } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { mathFromMarkdown } from 'mdast-util-math'
import { gfm } from 'micromark-extension-gfm'
import { math } from 'micromark-extension-math'
import { type Notice, notice } from '../../contract/notice'
import { type Content, type DraftBlock, numberLines, rowText } from '../text/document/document'
import { joinText } from '../text/language/scripts'
import { readHeader } from '../text/tables/header'
import { heading, plainLine, type Role, sentencesOf, unwrapped } from './flow/lines'
import { type Inline, shiftSign, withMarkedSetAside } from './flow/runs'
import { isTooIntricate } from './markdown-cost'
import { readPlainText } from './plain-text'

const FRONT_MATTER = /^---\n((?:[\w-]+:.*\n)(?:.+\n)*?)---\n/
/** Only real HTML is dropped, so that a placeholder such as `<name>` stays in the text. */
const HTML_TAG =
  /<!--[\s\S]*?-->|<\/?(?:a|b|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|kbd|li|ol|p|picture|s|source|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)(?:\s[^<>]*)?\/?>/gi

const MARK_STYLES: Partial<Record<string, 'strong' | 'emphasis' | 'delete' | 'code' | 'math'>> = {
  strong: 'strong',
  emphasis: 'emphasis',
  delete: 'delete',
  inlineCode: 'code',
  inlineMath: 'math',
}

/** The text as it is displayed. A hard line break is kept as `\n`. */
function flatten(nodes: readonly PhrasingContent[], into: Inline = { text: '', marks: [] }): Inline {
  for (const [i, node] of nodes.entries()) {
    const start = into.text.length
    const opened = node.type === 'html' ? /^<(sup|sub|del|s|strike)>$/i.exec(node.value)?.[1]?.toLowerCase() : undefined
    const next = nodes[i + 1]
    const inner = next?.type === 'text' ? next.value : ''
    if (opened === 'sup' || opened === 'sub')
      into.text += shiftSign(into.text, inner, opened === 'sup' ? 'raised' : 'lowered')
    else if (opened) into.marks.push({ start, end: start + inner.length, style: 'delete' })
    else if ('children' in node) flatten(node.children, into)
    else if (node.type === 'break') into.text += '\n'
    else if (node.type === 'html') into.text += /^<br/i.test(node.value) ? '\n' : node.value.replace(HTML_TAG, '')
    else if (node.type === 'footnoteReference') into.text += `[^${node.label}]`
    else into.text += joinText(('value' in node ? node.value : (node.alt ?? '')).split('\n'))
    const style = MARK_STYLES[node.type]
    if (style) into.marks.push({ start, end: into.text.length, style })
  }
  return into
}

function blocksOf(node: Nodes, role: Role, inlineOf: (nodes: readonly PhrasingContent[]) => Inline): DraftBlock[] {
  switch (node.type) {
    case 'heading':
      return [heading(inlineOf(node.children).text, node.depth)]
    case 'paragraph':
      return [{ ...role, lines: sentencesOf(inlineOf(node.children)) }]
    case 'html':
      return [{ ...role, lines: sentencesOf({ text: node.value.replace(HTML_TAG, ' '), marks: [] }) }]
    case 'code':
      return [{ kind: 'code', lines: node.value.split('\n').map(plainLine) }]
    case 'table': {
      const lines = node.children.map((row) => {
        const inlines = row.children.map((cell) => inlineOf(cell.children))
        const cells = inlines.map(({ text }) => unwrapped(text))
        const asides = inlines.flatMap((cell, column) => cell.asides?.map((aside) => ({ ...aside, column })) ?? [])
        return { ...plainLine(rowText(cells)), cells, ...(asides.length > 0 && { asides }) }
      })
      const hasHeader = Boolean(lines[0]?.text)
      // Markdown has one row of names, so a header of several runs on into its body.
      const filled = lines.map(({ cells = [] }) =>
        cells.flatMap((text, from) => (text ? { text, from, to: from + 1 } : [])),
      )
      const width = lines[0]?.cells?.length ?? 0
      return [{ kind: 'table', ...(hasHeader ? readHeader(filled, width, 1) : { hasHeader }), lines }]
    }
    case 'blockquote':
      return node.children.flatMap((child) => blocksOf(child, { kind: 'quote' }, inlineOf))
    case 'list':
      return node.children.flatMap((item, i) => {
        const bullet = node.ordered ? `${(node.start ?? 1) + i}.` : '-'
        const marker = typeof item.checked === 'boolean' ? `- [${item.checked ? 'x' : ' '}]` : bullet
        const level = (role.level ?? 0) + 1
        return item.children.flatMap((child, j) =>
          blocksOf(child, { kind: 'item', level, ...(j === 0 && { marker }) }, inlineOf),
        )
      })
    case 'root':
    case 'footnoteDefinition':
      return node.children.flatMap((child) => blocksOf(child, role, inlineOf))
    default:
      return []
  }
}

/** Code, or a formula in any of the ways that models write one. "$5 and $6" is money. */
const CODE_OR_FORMULA =
  /```[\s\S]*?```|`[^`\n]+`|\$\$([^$]{1,2000})\$\$|\\\[([^$]{1,2000}?)\\\]|\\\(([^$\n]{1,500}?)\\\)|(?<![\w$])\$([^\s$][^$\n]{0,300}?)(?<!\s)\$(?![\d$])/g

function withInlineFormulas(source: string): string {
  return source.replace(CODE_OR_FORMULA, (whole, ...forms: (string | undefined)[]) => {
    const tex = forms.slice(0, 4).find(Boolean)
    // Markdown's own escaped brackets, as in \[a\] or \[and/or\], look the same as a formula's.
    const sign = whole.startsWith('\\[') ? /\\[a-z]|[\^=+]|\w_\w/i : /[\\^_=+/]|^[a-z]$/i
    return tex && sign.test(tex) ? `$$${tex.replace(/\s+/g, ' ').trim()}$$` : whole
  })
}

/** What is struck through stays in the text, under a mark. That suits an answer or a draft, which is shown as written. */
export function readMarkdown(
  written: string,
  inlineOf = (nodes: readonly PhrasingContent[]) => flatten(nodes),
): Content & { warnings?: Notice[] } {
  if (isTooIntricate(written)) return { ...readPlainText(written), warnings: [notice('file.markdownTooDeep')] }
  const source = withInlineFormulas(written)
  const frontMatter = FRONT_MATTER.exec(source)
  const fenced = frontMatter ? `~~~\n${frontMatter[1]}~~~\n${source.slice(frontMatter[0].length)}` : source
  // One tilde is "about" far more often than it is a strike-through.
  const tree = fromMarkdown(fenced, {
    extensions: [gfm({ singleTilde: false }), { text: math({ singleDollarTextMath: false }).text }],
    mdastExtensions: [gfmFromMarkdown(), mathFromMarkdown()],
  })
  return numberLines(blocksOf(tree, { kind: 'paragraph' }, inlineOf))
}

export const readMarkdownFile = (written: string) =>
  readMarkdown(written, (nodes) => withMarkedSetAside(flatten(nodes)))
