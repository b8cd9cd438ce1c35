import { joinText } from '../language/scripts'
import { type Content, linesOf } from './document'
import { tableContext } from './table-context'

const MAX_HEADING_CHARS = 120
const NUMBERED =
  /^(?:(?:section|clause|article|§)\s*(\d{1,3}(?:\.\d{1,3})*)\b|(\d{1,3}(?:\.\d{1,2})+)\.?(?=\s+[\p{Lu}\p{Lo}("“]))/iu
const NUMBERED_CLAUSE_START = /^\S+\s+(?:[\d.]+\s*)?[^\p{Ll}\s\d.]/u
const TOP_LEVEL = /^(\d{1,2})\.?\s+[\p{Lu}\p{Lo}]/u
const CHINESE_ARTICLE = /^第\s*[\d.一二三四五六七八九十百零〇]+\s*[条條]/
const SUB_CLAUSE = /^[(（]([a-z]|[ivx]{1,4}|\d{1,2}|[一二三四五六七八九十]{1,2})[)）]/

/** The clause that a block opens, such as "§12.3" or "第十二条". */
function clauseOpenedBy(text: string, isHeading: boolean): string | null {
  const article = CHINESE_ARTICLE.exec(text)?.[0]
  if (article) return article.replace(/\s/g, '')
  // "Section 5 applies" and "2.5 million" mention a number; they do not open a clause.
  const numbered = isHeading || NUMBERED_CLAUSE_START.test(text) ? NUMBERED.exec(text) : null
  const number = numbered?.[1] ?? numbered?.[2] ?? (isHeading ? TOP_LEVEL.exec(text)?.[1] : undefined)
  return number ? `§${number}` : null
}

/** "(i)" is the letter after "(h)", and otherwise the first of a nested list. */
function nest(open: readonly string[], label: string): string[] {
  const [outer] = open
  const follows = outer?.length === 1 && label.length === 1 && label.charCodeAt(0) === outer.charCodeAt(0) + 1
  return outer && /^[ivx]+$/.test(label) && !/^[ivx]+$/.test(outer) && !follows ? [outer, label] : [label]
}

/** Where a block stands. */
export type Place = {
  /** The headings above it, outermost first. */
  headings: string[]
  /** What a citation calls the place. */
  section: string | null
  /** The numbers of the lines needed to read it: a table's caption and header, or the lead-in to a list. */
  needs: number[]
}

/** One place for each block. */
export function placesOf(content: Content): Place[] {
  let headings: { level: number; text: string }[] = []
  let clause: string | null = null
  let subClauses: string[] = []
  let leadIn: number[] = []
  let part: string | undefined

  return content.blocks.map((block, index) => {
    const opening = joinText(
      linesOf(content, { ...block, last: Math.min(block.last, block.first + 1) }).map((l) => l.text),
    )
    if (block.part !== part) clause = null
    part = block.part
    if (block.kind === 'heading') {
      const level = block.level ?? 1
      headings = [...headings.filter((h) => h.level < level), { level, text: opening.slice(0, MAX_HEADING_CHARS) }]
      clause = clauseOpenedBy(opening, true)
      subClauses = []
    } else if (block.kind === 'paragraph' || block.kind === 'item') {
      const opened = clauseOpenedBy(opening, false)
      const label = SUB_CLAUSE.exec(opening)?.[1]
      subClauses = label ? nest(subClauses, label) : []
      clause = opened ?? clause
    }
    const [open, close] = clause?.startsWith('第') ? '（）' : '()'
    const numbered = clause && clause + subClauses.map((label) => `${open}${label}${close}`).join('')
    const isItem = block.kind === 'item' || subClauses.length > 0
    const needs = block.kind === 'table' ? tableContext(content, index).map(({ n }) => n) : isItem ? leadIn : []
    if (/[:：]$/.test(content.lines[block.last - 1]?.text ?? '')) leadIn = [block.last]
    else if (!isItem && block.kind !== 'furniture') leadIn = []
    const nearest = numbered ?? headings.at(-1)?.text ?? null
    const section = part ? (numbered ? `${part}, ${numbered}` : part) : nearest
    return { headings: headings.map((h) => h.text), section, needs }
  })
}

const REFERENCE =
  /(?:\b(?:section|clause|article)\s+|§\s*)(\d{1,3}(?:\.\d{1,3})*(?:\([a-z]{1,4}\)){0,2})|第\s*[\d一二三四五六七八九十百零〇]+\s*[条條]/giu

/** The clauses that a text refers to, named as `Place.section` names them. */
export const clausesMentioned = (text: string) =>
  Array.from(text.matchAll(REFERENCE), ([whole, number]) => (number ? `§${number}` : whole.replace(/\s/g, '')))
