import { type ChildNode, type Element, isTag, isText } from 'domhandler'
import { DomUtils } from 'htmlparser2'
import type { Mark } from '../../contract/document'
import { type Content, type DraftBlock, numberLines } from '../text/document/document'
import { joinText } from '../text/language/scripts'
import { heading, type Inline, numbered, ordinal, plainLine, type Role, sentencesOf, table } from './draft-lines'
import { parseMarkup } from './markup-tree'

const tags = (names: string) => new Set(names.split(' '))
const UNSEEN = tags('script style template title svg iframe object canvas datalist')
const BLOCKS = tags(
  'html body main article section aside nav header footer div p address blockquote center details summary dialog dl dt dd fieldset legend figure figcaption form hr ul ol menu li pre table caption thead tbody tfoot tr td th option h1 h2 h3 h4 h5 h6',
)
const STYLES: Record<string, Mark['style']> = {
  b: 'strong',
  strong: 'strong',
  i: 'emphasis',
  em: 'emphasis',
  code: 'code',
  del: 'delete',
  s: 'delete',
  strike: 'delete',
}
const MAX_SPAN = 100

const isUnseen = ({ name, attribs }: Element) => UNSEEN.has(name) || name === 'ix:header' || attribs.type === 'hidden'
const childTags = (parent: Element, ...names: string[]) =>
  parent.children.filter(isTag).filter(({ name }) => names.includes(name))
const textOf = (nodes: readonly ChildNode[]) =>
  joinText(blocksOf(nodes, { kind: 'paragraph' }).flatMap(({ lines }) => lines.map(({ text }) => text)))

function tableBlocks(element: Element, role: Role): DraftBlock[] {
  const rows = [element, ...childTags(element, 'thead', 'tbody', 'tfoot')]
    .flatMap((group) => childTags(group, 'tr'))
    .map((row) => childTags(row, 'td', 'th'))
  const holdsPage = DomUtils.existsOne(({ name }) => /^(?:table|h[1-3])$/.test(name), element.children)
  // A table that only places things on the page is no table of data. Nor is one too broken to hold all its text in cells.
  const isBroken =
    DomUtils.getElementsByTagName((name) => name === 'td' || name === 'th', element).length !== rows.flat().length
  if (holdsPage || isBroken || rows.every((cells) => cells.length < 2)) return blocksOf(element.children, role)

  const grid: string[][] = rows.map(() => [])
  for (const [r, cells] of rows.entries()) {
    let column = 0
    for (const cell of cells) {
      while (grid[r]?.[column] !== undefined) column++
      const [across, down] = [cell.attribs.colspan, cell.attribs.rowspan].map((span) =>
        Math.min(Number(span) || 1, MAX_SPAN),
      ) as [number, number]
      const text = textOf(cell.children)
      for (const row of grid.slice(r, r + down)) for (let i = 0; i < across; i++) row[column + i] = i === 0 ? text : ''
      column += across
    }
  }
  const outside = element.children.filter((child) => !isTag(child) || !/^(?:thead|tbody|tfoot|tr)$/.test(child.name))
  const hasHeader =
    rows.length > 1 && (rows[0]?.every(({ name }) => name === 'th') || !grid[0]?.some((cell) => /\d/.test(cell)))
  return [
    ...blocksOf(outside, role),
    table(
      grid.map((row) => Array.from(row, (cell) => cell ?? '')),
      hasHeader,
    ),
  ]
}

function listBlocks(list: Element, role: Role): DraftBlock[] {
  const item: Role = role.kind === 'furniture' ? role : { kind: 'item', level: (role.level ?? 0) + 1 }
  let n = (Number(list.attribs.start) || 1) - 1
  return list.children.flatMap((child) => {
    if (!isTag(child) || child.name !== 'li') return blocksOf([child], item)
    const blocks = blocksOf(child.children, item)
    n = Number(child.attribs.value) || n + 1
    if (list.name === 'ol') return numbered(blocks, ordinal(n, list.attribs.type ?? '1'))
    return blocks.map((block, i) => (i === 0 && block.kind === 'item' ? { ...block, marker: '-' } : block))
  })
}

function elementBlocks(element: Element, role: Role): DraftBlock[] {
  const { name, children, attribs } = element
  if (name === 'nav' || attribs.role === 'navigation') return blocksOf(children, { kind: 'furniture' })
  if (/^h[1-6]$/.test(name) && role.kind !== 'furniture') return [heading(textOf(children), Number(name[1]))]
  if (name === 'table') return tableBlocks(element, role)
  if (name === 'ul' || name === 'ol') return listBlocks(element, role)
  if (name === 'pre') return [{ kind: 'code', lines: DomUtils.textContent(element).split('\n').map(plainLine) }]
  return blocksOf(children, name === 'blockquote' ? { kind: 'quote' } : role)
}

function blocksOf(nodes: readonly ChildNode[], role: Role): DraftBlock[] {
  const blocks: DraftBlock[][] = []
  let open: Inline = { text: '', marks: [] }
  // Looking at the end of the growing text would copy all of it each time.
  let lastCharacter = ''
  const append = (text: string) => {
    open.text += text
    lastCharacter = text.at(-1) ?? lastCharacter
  }
  const close = () => {
    if (open.text.trim()) blocks.push([{ ...role, lines: sentencesOf(open) }])
    open = { text: '', marks: [] }
    lastCharacter = ''
  }
  function visit(node: ChildNode): void {
    if (isText(node)) {
      const text = node.data.replace(/\s+/g, ' ').replaceAll('\u00ad', '')
      append(lastCharacter === ' ' ? text.trimStart() : text)
    }
    if (!isTag(node) || isUnseen(node)) return
    if (BLOCKS.has(node.name)) {
      close()
      blocks.push(elementBlocks(node, role))
      return
    }
    const [within, start, style] = [open, open.text.length, STYLES[node.name]]
    if (node.name === 'br') append('\n')
    if (node.name === 'input' && node.attribs.value && !/radio|checkbox|password/.test(node.attribs.type ?? ''))
      append(` ${node.attribs.value} `)
    // A note's number would run into the figure before it.
    if (node.name === 'sup' && /\d/.test(lastCharacter) && /^\d/.test(DomUtils.textContent(node))) append('^')
    node.children.forEach(visit)
    if (style && open === within) open.marks.push({ start, end: open.text.length, style })
  }
  nodes.forEach(visit)
  close()
  return blocks.flat()
}

/** The text of a web page. Nothing in it is run or fetched. */
export function readHtml(source: string): Content {
  const { children } = parseMarkup(source)
  const blocks = blocksOf(children, { kind: 'paragraph' })
  const title = DomUtils.findOne(({ name }) => name === 'title', children)
  const needsTitle = title && !blocks.some(({ kind, level }) => kind === 'heading' && level === 1)
  return numberLines(needsTitle ? [heading(DomUtils.textContent(title), 1), ...blocks] : blocks)
}
