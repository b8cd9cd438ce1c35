import type { Paper } from '../../../contract/document'
import { squeeze } from '../language/fold'
import { joinText } from '../language/scripts'
import { type Content, linesOf } from './document'

/** What a file's properties say. They are often a template's, so they count only where the first page agrees. */
export type Properties = { title?: string; author?: string; other?: string }

/** A row of the first page. A tab stands where there is a wide gap or a raised mark. Size 0 is for turned text. */
export type PrintedRow = { text: string; size: number; font: string }

/** Where a format has no pages. */
const OPENING_LINES = 40
const MOST_AUTHORS = 50
const ABSTRACT =
  /^(?:a ?b ?s ?t ?r ?a ?c ?t|résumé|resumen|zusammenfassung)\s*(?:$|[.:—–-])|^[【[]?摘\s*要|^ABSTRACT\b/i
const DOI = /\b10\.\d{4,9}\/[^\s"<>]*[^\s"<>.,;)\]]/
const ARXIV = /\barXiv:\s?(\d\d)\d\d\.\d{4,5}/i
const YEAR = String.raw`((?:19|20)\d\d)\b`
/** In order of trust. A year that stands alone may be that of a work that is cited. */
const DATED = [
  new RegExp(
    String.raw`(?:\bpublished\b|©|\bcopyright\b|\bproceedings\b|\bconference on\b|\bvol(?:ume|\.))[^;]{0,70}?\b${YEAR}`,
    'i',
  ),
  new RegExp(String.raw`(?:\baccepted\b|\breceived\b|\bdated\b|收稿日期).{0,30}?\b${YEAR}`, 'i'),
  new RegExp(String.raw`^(?:\d\d? )?\p{Lu}\p{Ll}{2,8} (?:\d\d?, )?${YEAR}$`, 'u'),
]
const NOTE_MARKS = /\^\S+|\[[\d-]+\]|[∗*†‡§¶⋆]+|(?<=\p{L})\d(?:,\d)*/gu
const NAME = /^(?:\p{Lu}[\p{L}'’.-]*(?: (?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’.-]*){1,3}|\p{sc=Han}{2,4})$/u
const INSTITUTION =
  /univ|institut|department|school|college|cent(?:er|re)|laborator|research|professor|\binc\b|@|大学|学院/i

const firstPageOf = ({ lines }: Content) =>
  lines[0]?.page === null ? lines.slice(0, OPENING_LINES) : lines.filter(({ page }) => page === 1)

export function isPaper(content: Content): boolean {
  const opening = firstPageOf(content)
  return opening.some(({ text }) => ABSTRACT.test(text) || ARXIV.test(text) || (DOI.test(text) && /doi/i.test(text)))
}

/** The first page of a format that gives no sizes: a heading stands for large type. */
export const openingRowsOf = (content: Content): PrintedRow[] =>
  content.blocks
    .filter(({ kind, first }) => kind !== 'furniture' && first <= OPENING_LINES)
    .map((block) => ({
      text: joinText(linesOf(content, block).map(({ text }) => text)),
      size: block.kind === 'heading' ? 20 - (block.level ?? 1) : 10,
      font: block.kind,
    }))

const namesIn = (text: string) =>
  text
    .replace(NOTE_MARKS, ',')
    .split(/[\t,;&·|，、]|\band\b|(?<=\p{sc=Han}{2})\s+/u)
    .map((name) => name.trim())
    .filter(Boolean)

const isName = (text: string) => NAME.test(text) && !INSTITUTION.test(text)

/** The rows of names in the type of the first. Some authors without the rest would be a wrong list, so that gives none. */
function authorsAmong(rows: readonly PrintedRow[]): string[] {
  const [first] = rows
  const alike = rows
    .filter(({ size, font }) => size === first?.size && font === first.font)
    .map(({ text }) => namesIn(text))
  const end = alike.findIndex((names) => !names.every(isName))
  const next = alike[end] ?? []
  const isCutShort = next.filter(isName).length >= 2 && !next.some((name) => INSTITUTION.test(name))
  return isCutShort ? [] : alike.slice(0, end < 0 ? undefined : end).flat()
}

/** One with no digit after its slash was cut short by a gap, and would be a wrong one. */
export function doiIn(texts: readonly string[]): string | null {
  return (
    texts
      .map((text) => DOI.exec(text)?.[0].replace(/\/\d+\/[^/]+\.pdf$/, ''))
      .find((doi) => /\/.*\d/.test(doi ?? '')) ?? null
  )
}

export function paperOf(page: readonly PrintedRow[], properties: Properties = {}): Paper {
  const whole = squeeze(page.map(({ text }) => text).join(''))
  const isOnPage = (text = '') => squeeze(text).length > 1 && whole.includes(squeeze(text))
  const abstractAt = page.findIndex(({ text }) => ABSTRACT.test(text))
  const front = page.slice(0, abstractAt < 0 ? OPENING_LINES : abstractAt)
  const largest = Math.max(...front.map(({ size, text }) => (squeeze(text).length > 3 ? size : 0)))
  const start = front.findIndex(({ size }) => size === largest)
  const isInTitle = ({ size, font, text }: PrintedRow) =>
    size === largest && (font === front[start]?.font || !namesIn(text).every(isName))
  const after = front.findIndex((row, i) => i > start && !isInTitle(row) && !front[i - 1]?.text.endsWith('-'))
  const printedTitle = joinText(
    front.slice(start, Math.max(after, 0)).map(({ text }) => text.replace(/\t/g, ' ').trim()),
  )
  const isTitleStated = isOnPage(properties.title) && squeeze(properties.title ?? '').length > 10
  const title = isTitleStated
    ? properties.title
    : printedTitle
        .replace(/(?<=\p{L})- (?=\p{L})/gu, '')
        .replace(/ +/g, ' ')
        .replace(/\s?[∗*†‡]+$/, '')
  const printed = after < 0 ? [] : authorsAmong(front.slice(after))
  const stated = namesIn(properties.author ?? '')
  const isStatedWhole = stated.length >= printed.length && stated.every((name) => isName(name) && isOnPage(name))

  const texts = [properties.other ?? '', ...page.map(({ text }) => text)]
  const found = (pattern: RegExp) => texts.map((text) => pattern.exec(text)).find(Boolean)
  const arxivYear = found(ARXIV)?.[1]
  const year = DATED.map((pattern) => found(pattern)?.[1]).find(Boolean) ?? (arxivYear && `20${arxivYear}`)
  return {
    title: title?.trim() || null,
    authors: [...new Set(isStatedWhole ? stated : printed)].slice(0, MOST_AUTHORS),
    year: year ? Number(year) : null,
    doi: doiIn(texts),
  }
}
