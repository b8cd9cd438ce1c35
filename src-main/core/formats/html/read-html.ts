import { type ChildNode, type Document, type Element, isTag, isText } from 'domhandler'
import { DomUtils } from 'htmlparser2'
import { type Content, numberLines } from '../../text/document/document'
import { type Embedded, type FlowBlock, placeOf } from '../flow/flow'
import { heading, joinLines, numbered, plainLine, type Role, textBlocks } from '../flow/lines'
import { writeNumber } from '../flow/number-styles'
import type { Run } from '../flow/runs'
import { shownIn } from '../flow/symbols'
import { tableBlocks } from '../flow/table'
import { parseMarkup } from '../markup-tree'
import { shownBy } from './controls'
import { type HtmlLook, listStyleOf, lookOf } from './look'
import { StyleSheets } from './styles'

/** What an e-book holds beside a page. Nothing is ever fetched. */
type Beside = {
  isXml?: boolean
  styleSheet?(address: string): string | undefined
  picture?(address: string): Embedded | undefined
}
type Setting = { role: Role; look: HtmlLook; sheets: StyleSheets; beside: Beside }

const tags = (names: string) => new Set(names.split(' '))
const NOT_TEXT = tags('script style template title svg iframe object canvas datalist rp ix:header')
const BLOCKS = tags(
  'html body main article section aside nav header footer div p address blockquote center details summary dialog dl dt dd fieldset legend figure figcaption form hr ul ol menu li pre table caption thead tbody tfoot tr td th h1 h2 h3 h4 h5 h6',
)
const ROW_GROUPS = ['thead', 'tbody', 'tfoot']

const childTags = (parent: Element, ...names: string[]) =>
  parent.children.filter(isTag).filter(({ name }) => names.includes(name))
const inside = (element: Element, setting: Setting): Setting => ({
  ...setting,
  look: lookOf(element, setting.sheets.of(element), setting.look, BLOCKS.has(element.name)),
})

function readTable(table: Element, setting: Setting): FlowBlock[] {
  const rows = [table, ...childTags(table, ...ROW_GROUPS)]
    .sort((a, b) => Number(b.name === 'thead') - Number(a.name === 'thead'))
    .flatMap((group) => childTags(group, 'tr').map((row) => ({ group, row, cells: childTags(row, 'td', 'th') })))
  const holdsPage = DomUtils.existsOne(({ name }) => /^(?:table|h[1-3])$/.test(name), table.children)
  // A table that only places things on the page is no table of data. Nor is one too broken to hold all its text in cells.
  const allCells = DomUtils.getElementsByTagName((name) => name === 'td' || name === 'th', table)
  if (holdsPage || allCells.length !== rows.flatMap(({ cells }) => cells).length)
    return blocksOf(table.children, setting)

  const outside = table.children.filter((child) => !isTag(child) || ![...ROW_GROUPS, 'tr'].includes(child.name))
  const source = rows.map(({ group, row, cells }) => {
    const ofRow = inside(row, group === table ? setting : inside(group, setting))
    return {
      isHeader: group.name === 'thead' || cells.every(({ name }) => name === 'th'),
      cells: cells.map((cell) => ({
        blocks: blocksOf(cell.children, inside(cell, ofRow)),
        across: Number(cell.attribs.colspan),
        down: Number(cell.attribs.rowspan),
      })),
    }
  })
  return [...blocksOf(outside, setting), ...tableBlocks(source)]
}

function readList(list: Element, outer: Setting): FlowBlock[] {
  const { role, sheets } = outer
  const setting: Setting =
    role.kind === 'furniture' ? outer : { ...outer, role: { kind: 'item', level: (role.level ?? 0) + 1 } }
  const usual = listStyleOf(list, sheets.of(list)) ?? (list.name === 'ol' ? 'decimal' : 'bullet')
  const step = list.attribs.reversed === undefined ? 1 : -1
  let next = Number.parseInt(list.attribs.start ?? '', 10)
  if (Number.isNaN(next)) next = step > 0 ? 1 : childTags(list, 'li').length
  return list.children.flatMap((child) => {
    if (!isTag(child) || child.name !== 'li') return blocksOf([child], setting)
    const own = inside(child, setting)
    const blocks = blocksOf(child.children, own)
    if (own.look.state === 'hidden') return blocks
    const n = Number(child.attribs.value) || next
    next = n + step
    const style = listStyleOf(child, sheets.of(child)) ?? usual
    if (style === 'none') return blocks
    if (style !== 'bullet') return numbered(blocks, `${writeNumber(n, style)}.`)
    return blocks.map((block, i) => (i === 0 && block.kind === 'item' ? { ...block, marker: '-' } : block))
  })
}

function readBlock(element: Element, setting: Setting): FlowBlock[] {
  const { name, children, attribs } = element
  const as = (role: Role) => blocksOf(children, { ...setting, role })
  if (name === 'nav' || attribs.role === 'navigation') return as({ kind: 'furniture' })
  if (/^h[1-6]$/.test(name) && setting.role.kind !== 'furniture')
    return [
      {
        kind: 'heading',
        level: Number(name[1]),
        lines: [joinLines(as({ kind: 'paragraph' }).flatMap(({ lines }) => lines))],
      },
    ]
  if (name === 'table') return readTable(element, setting)
  if (name === 'ul' || name === 'ol') return readList(element, setting)
  if (name === 'pre') {
    const rows = runsIn(children, setting)
    if (rows.some(({ state }) => state)) return textBlocks(setting.role, rows)
    return [
      {
        kind: 'code',
        lines: rows
          .map(({ text }) => text)
          .join('')
          .split('\n')
          .map(plainLine),
      },
    ]
  }
  return as(name === 'blockquote' ? { kind: 'quote' } : setting.role)
}

/** Preformatted text, with its spaces as they are. */
const runsIn = (nodes: readonly ChildNode[], setting: Setting): Run[] =>
  nodes.flatMap((node) => {
    if (isText(node)) return { ...setting.look, text: node.data }
    if (!isTag(node) || NOT_TEXT.has(node.name)) return []
    return node.name === 'br' ? { text: '\n' } : runsIn(node.children, inside(node, setting))
  })

function blocksOf(nodes: readonly ChildNode[], outer: Setting): FlowBlock[] {
  const blocks: FlowBlock[][] = []
  let runs: Run[] = []
  let pictures: FlowBlock[] = []
  let followsSpace = true
  function add(written: string, { font, ...look }: HtmlLook): void {
    const text = followsSpace && !look.state ? written.replace(/^ /, '') : written
    if (text && !look.state) followsSpace = /[ \n]$/.test(text)
    runs.push({ ...look, text: shownIn(font, text) })
  }
  function close(): void {
    if (runs.length > 0 || pictures.length > 0) blocks.push(textBlocks(outer.role, runs), pictures)
    runs = []
    pictures = []
    followsSpace = true
  }
  function visit(node: ChildNode, around: Setting): void {
    if (isText(node)) add(node.data.replace(/\s+/g, ' '), around.look)
    if (!isTag(node) || NOT_TEXT.has(node.name)) return
    const setting = inside(node, around)
    const shown = node.name === 'br' ? '\n' : shownBy(node)
    const picture = node.name === 'img' && !setting.look.state && setting.beside.picture?.(node.attribs.src ?? '')
    if (picture) pictures.push(placeOf(picture))
    if (shown !== undefined) add(shown, { state: setting.look.state })
    else if (BLOCKS.has(node.name)) {
      close()
      blocks.push(readBlock(node, setting))
    } else for (const child of node.children) visit(child, setting)
  }
  for (const node of nodes) visit(node, outer)
  close()
  return blocks.flat()
}

function readPage({ children }: Document, beside: Beside): FlowBlock[] {
  const isSheet = ({ name, attribs, parent }: Element) =>
    (name === 'style' || (name === 'link' && attribs.rel === 'stylesheet')) &&
    attribs.media !== 'print' &&
    !(parent && isTag(parent) && parent.name === 'noscript')
  const sources = DomUtils.findAll(isSheet, children).map(
    (sheet) =>
      (sheet.name === 'link' ? beside.styleSheet?.(sheet.attribs.href ?? '') : DomUtils.textContent(sheet)) ?? '',
  )
  return blocksOf(children, { role: { kind: 'paragraph' }, look: {}, sheets: new StyleSheets(sources), beside })
}

export const htmlBlocks = (source: string, beside: Beside) =>
  readPage(parseMarkup(source, { recognizeSelfClosing: beside.isXml }), beside)

/** The text of a web page. Nothing in it is run or fetched. */
export function readHtml(source: string): Content {
  const page = parseMarkup(source)
  const blocks = readPage(page, {})
  const title = DomUtils.findOne(({ name }) => name === 'title', page.children)
  const needsTitle = title && !blocks.some(({ kind, level }) => kind === 'heading' && level === 1)
  return numberLines(needsTitle ? [heading(DomUtils.textContent(title), 1), ...blocks] : blocks)
}
