import type { EvidenceLine } from '../evidence/lines'
import { fold } from '../text/language/fold'
import { UNSPACED } from '../text/language/scripts'

// Versions are compared by their words, so that wrapping, pages, numbering and the file's format play no part.

const LETTER = String.raw`[[\p{L}\p{M}]--[${UNSPACED}]]`
const REFERENCE = String.raw`(?<=\b(?:clause|section|article|paragraph)s? +|§ ?)\d+(?:\.\d+)*(?:\([a-z]{1,4}\))*|(?<!》)第[\d一二三四五六七八九十百]+[条條]`
const TOKEN = new RegExp(
  String.raw`(?<reference>${REFERENCE})|(?:(?<![\w\)])[\-−])?\d+(?:[.,:\/]\d+)*|${LETTER}+(?:[\-‐'’]${LETTER}+)*|[\p{L}\p{N}\p{Sc}%‰<>≤≥=+&,;，；、\(\)（）]`,
  'giv',
)
const LABEL =
  /^(?:\(?(?:[a-z]{1,2}|[ivx]{1,5}|\d{1,3})\)|[（(][一二三四五六七八九十]+[)）]|(?:\d{1,3}|[a-z]|[ivx]{1,5})\.(?= )|[一二三四五六七八九十]+、|第\S{1,6}[条條章节節]|[•▪●◦■·‣*-](?= ))/i
const NUMBER_FIRST = /^(?:(?:section|article|clause) )?(\d+(?:\.\d+)*)\.?(?= |$)/i

/** `target` is the clause that it refers to. All references have one key, as a new number may be the same clause. */
export type Token = { key: string; start: number; end: number; target?: string }
/** A line as it is compared. */
export type Unit = { line: EvidenceLine; tokens: Token[]; key: string }

function labelLength({ text, cells, section }: EvidenceLine): number {
  const [numbered = '', number] = NUMBER_FIRST.exec(text) ?? []
  // A sentence may open with a figure, so a number is a label only if the line goes by it.
  const isLabel = number !== undefined && (section?.includes(`§${number}`) || /^\d+\.\d+\.\d/.test(number))
  if (cells) return 0
  return isLabel ? numbered.length : (LABEL.exec(text)?.[0].length ?? 0)
}

export function unitOf(line: EvidenceLine): Unit {
  const from = labelLength(line)
  const tokens = Array.from(line.text.slice(from).matchAll(TOKEN), ({ 0: text, index, groups }): Token => {
    const place = { start: from + index, end: from + index + text.length }
    if (groups?.reference) return { ...place, key: '§', target: /^\d/.test(text) ? `§${text}` : text }
    return {
      ...place,
      key: fold(text)
        .replace(/(?<=\p{L})-/gu, '')
        .replace('−', '-'),
    }
  })
  return { line, tokens, key: tokens.map(({ key }) => key).join(' ') }
}

/** Every three words in a row. Texts that share many of these are alike. */
export function triplesOf(units: readonly Unit[]): Set<string> {
  const keys = units.flatMap(({ tokens }) => tokens.map(({ key }) => key))
  return new Set(keys.length < 3 ? keys : keys.slice(2).map((key, i) => `${keys[i]} ${keys[i + 1]} ${key}`))
}
