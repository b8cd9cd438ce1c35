import { type Element, isCDATA, isTag, isText } from 'domhandler'
import { DomUtils } from 'htmlparser2'
import { type Content, type DraftBlock, draftsOf, numberLines, rowText } from '../text/document/document'
import { textWeight } from '../text/language/scripts'
import { MAX_SENTENCE_WEIGHT } from '../text/language/sentences'
import { paragraph, plainLine, unwrapped } from './flow/lines'
import { readHtml } from './html/read-html'
import { parseMarkup } from './markup-tree'
import { readPlainText } from './plain-text'

// JSON and XML become records of named values, whatever their indentation and escapes.

type Field = { name: string; value: string | Field[] }

const MARKUP = /<\/(?:p|div|a|li|span|b|strong|table)>|<br ?\/?>/i

function jsonValue(value: unknown): Field['value'] {
  if (typeof value !== 'object' || value === null) return String(value)
  if (!Array.isArray(value)) return Object.entries(value).map(([name, inner]) => ({ name, value: jsonValue(inner) }))
  const isShortList = value.every((item) => typeof item === 'string' && item.length < 80)
  return isShortList ? value.join(', ') : value.map((item, i) => ({ name: `[${i + 1}]`, value: jsonValue(item) }))
}

/** Numbers keep their digits as written: 12.50 stays, and a long id is not rounded. */
const parseJson = (text: string): unknown =>
  JSON.parse(text, (_key, value, context?: { source?: string }) =>
    typeof value === 'object' || typeof value === 'string' ? (value ?? 'null') : context?.source,
  )

function fromJson(text: string): Field['value'] | null {
  const asLines = () =>
    text
      .split('\n')
      .filter((row) => row.trim())
      .map(parseJson)
  for (const parse of [() => parseJson(text), asLines]) {
    try {
      return jsonValue(parse())
    } catch {}
  }
  return null
}

function xmlValue(element: Element): Field['value'] {
  const attributes = Object.entries(element.attribs).flatMap(([name, value]) =>
    /^xmlns|^xsi:/.test(name) ? [] : { name, value },
  )
  const isProse = element.children.some((node) => (isText(node) || isCDATA(node)) && DomUtils.textContent(node).trim())
  if (isProse) {
    const text = element.children.map((node) => DomUtils.textContent(node)).join('')
    return attributes.length > 0 ? [...attributes, { name: '', value: text }] : text
  }
  const children = element.children.filter(isTag)
  const uses = Map.groupBy(children, ({ name }) => name)
  const seen = new Map<string, number>()
  const fields = children.map((child) => {
    const nth = (seen.get(child.name) ?? 0) + 1
    seen.set(child.name, nth)
    const value = xmlValue(child)
    return {
      name: typeof value !== 'string' && uses.get(child.name)?.[1] ? `${child.name}[${nth}]` : child.name,
      value,
    }
  })
  return [...attributes, ...fields]
}

function valueBlocks(name: string, value: string): DraftBlock[] {
  const label = name && !name.startsWith('[') ? `${name}: ` : ''
  return MARKUP.test(value)
    ? draftsOf(readHtml(label + value))
    : [paragraph(label + value.replace(/(?<!\n)\n(?!\n)\s*/g, ' '))]
}

/** A record's short values make one line. Longer ones are cited by the sentence. */
function blocksOf(fields: readonly Field[], path: string): DraftBlock[] {
  const blocks: DraftBlock[][] = []
  const part = path || undefined
  let short: string[] = []
  const close = () => {
    blocks.push([{ kind: 'paragraph', part, lines: [plainLine(rowText(short))] }])
    short = []
  }
  for (const { name, value } of fields) {
    if (typeof value === 'string' && textWeight(value) < MAX_SENTENCE_WEIGHT / 2 && !MARKUP.test(value)) {
      if (textWeight(rowText([...short, value])) > MAX_SENTENCE_WEIGHT) close()
      if (value.trim()) short.push([name, unwrapped(value)].filter(Boolean).join(': '))
      continue
    }
    close()
    if (typeof value === 'string') blocks.push(valueBlocks(name, value).map((block) => ({ ...block, part })))
    else blocks.push(blocksOf(value, name.startsWith('[') || !path ? path + name : `${path}.${name}`))
  }
  close()
  return blocks.flat()
}

/** JSON, JSON Lines or XML. What only looks like JSON is read as text. */
export function readData(text: string): Content {
  const isXml = text.trimStart().startsWith('<')
  const roots = isXml ? parseMarkup(text, { xmlMode: true }).children.filter(isTag) : []
  const value = isXml ? roots.map((root) => ({ name: root.name, value: xmlValue(root) })) : fromJson(text)
  if (value === null) return readPlainText(text)
  return numberLines(blocksOf(typeof value === 'string' ? [{ name: '', value }] : value, ''))
}
