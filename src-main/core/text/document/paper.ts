import type { Paper } from '../../../contract/document'
import { squeeze } from '../language/fold'
import { joinText } from '../language/scripts'
import { type Content, linesOf } from './document'

/** What a file's properties say. They are often a template's, so they count only where the first page agrees. */
export type Properties = { title?: string; author?: string; other?: string }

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
  new RegExp(String.raw`(?:\bpublished\b|©|\bcopyright\b|\bproceedings\b|\bvol(?:ume|\.))[^;]{0,70}?\b${YEAR}`, 'i'),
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

const namesIn = (text: string) =>
  text
    .replace(NOTE_MARKS, ',')
    .split(/[,;&·|，、]|\band\b|(?<=\p{sc=Han}{2})\s+/u)
    .map((name) => name.trim())
    .filter(Boolean)

const isName = (text: string) => NAME.test(text) && !INSTITUTION.test(text)

/** The names under the title. Half a list would be a wrong one, so a list that cannot be divided gives none. */
function authorsAmong(blocks: readonly string[]): string[] {
  const [first = '', ...later] = blocks
  const names = namesIn(first)
  if (!names.every(isName)) return []
  for (const text of later) {
    const more = namesIn(text)
    // One name alone may be a company's.
    if (more.length < 2 || !more.every(isName)) break
    names.push(...more)
  }
  return names
}

export function paperOf(content: Content, properties: Properties = {}): Paper {
  const page = firstPageOf(content)
  const isOnPage = (text = '') =>
    squeeze(text).length > 1 && squeeze(page.map((line) => line.text).join('')).includes(squeeze(text))
  const end = page.find(({ text }) => ABSTRACT.test(text))?.n ?? (page.at(-1)?.n ?? 0) + 1
  const front = content.blocks
    .filter(({ kind, first }) => kind !== 'furniture' && first < end)
    .map((block) => {
      const lines = linesOf(content, block)
      const size = lines[0]?.boxes[0]?.height ?? -(block.level ?? 1)
      return { kind: block.kind, size, text: joinText(lines.map(({ text }) => text)) }
    })
  const [largest] = front.filter(({ kind }) => kind === 'heading').toSorted((a, b) => b.size - a.size)
  const isTitleStated = isOnPage(properties.title) && squeeze(properties.title ?? '').length > 10
  const title = isTitleStated ? properties.title : largest?.text.replace(/\s?(?:\^\S+|[∗*†‡]+)$/, '')
  const titleAt = front.findIndex(({ text }) => title && squeeze(text).endsWith(squeeze(title).slice(-10)))
  const printed = titleAt < 0 ? [] : authorsAmong(front.slice(titleAt + 1).map(({ text }) => text))
  const stated = namesIn(properties.author ?? '')
  const isStatedWhole = stated.length >= printed.length && stated.every((name) => isName(name) && isOnPage(name))

  const texts = [...page.map(({ text }) => text), properties.other ?? '']
  const found = (pattern: RegExp) => texts.map((text) => pattern.exec(text)).find(Boolean)
  const arxivYear = found(ARXIV)?.[1]
  const year = DATED.map((pattern) => found(pattern)?.[1]).find(Boolean) ?? (arxivYear && `20${arxivYear}`)
  return {
    title: title?.trim() ?? null,
    authors: (isStatedWhole ? stated : printed).slice(0, MOST_AUTHORS),
    year: year ? Number(year) : null,
    doi: found(DOI)?.[0] ?? null,
  }
}
