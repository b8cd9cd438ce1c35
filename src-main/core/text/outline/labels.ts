// The labels with which a line can open a clause, an item or an attachment.

/** `name` is what a citation calls it. `style` is how it is printed, which is the same all along one list. */
export type NumberLabel = { parts: number[]; name: string; style: string; rest: string }

const ROMAN = /^(x{0,3})(ix|iv|v?i{0,3})$/i
const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix']
const HAN_DIGITS = '零一二三四五六七八九'

export function romanValue(text: string): number | null {
  const [, tens = '', units = ''] = ROMAN.exec(text) ?? []
  return 10 * tens.length + ROMAN_UNITS.indexOf(units.toLowerCase()) || null
}

export function hanValue(text: string): number | null {
  if (!/^[零一二三四五六七八九十百千]+$/.test(text)) return null
  let total = 0
  let digit = 0
  for (const character of text) {
    const power = '十百千'.indexOf(character) + 1
    if (power > 0) [total, digit] = [total + (digit || 1) * 10 ** power, 0]
    else digit = HAN_DIGITS.indexOf(character)
  }
  return total + digit
}

/** What follows a label starts like a title or a sentence: "Section 5 applies" opens nothing. */
const OPENS = String.raw`(?=\s*$|[\s\-–—:|]*[\p{Lu}\p{Lo}("“‘'\[（])`
const WORD = '([Ss]ection|SECTION|[Cc]lause|CLAUSE|Article|ARTICLE|§)'
const NAMED = new RegExp(String.raw`^${WORD}\s*(\d{1,3}(?:\.\d{1,3})*|[IVX]{1,6})\b(?!\.\d|\()[.:]?${OPENS}`, 'u')
const DOTTED = new RegExp(String.raw`^(\d{1,3}(?:\.\d{1,2})+)\.?(?![\d%]|\p{Lu}\b\S|$)(?:${OPENS}|(?=\s+\p{Ll}))`, 'u')
const BARE = new RegExp(String.raw`^(\d{1,2})([.)、．]|(?=\s))(?!$)${OPENS}`, 'u')
const HAN_ARTICLE = /^第\s*([\d.]+|[一二三四五六七八九十百千零〇]+)\s*[条條]/

export function numberLabelOf(text: string): NumberLabel | null {
  const label = (match: RegExpExecArray, parts: number[], name: string, style: string) => ({
    parts,
    name,
    style,
    rest: text.slice(match[0].length).trim(),
  })
  const partsOf = (digits = '') => digits.split('.').map(Number)
  const article = HAN_ARTICLE.exec(text)
  if (article) {
    const value = hanValue(article[1]?.replaceAll('〇', '零') ?? '')
    return label(article, value ? [value] : partsOf(article[1]), article[0].replace(/\s/g, ''), 'named')
  }
  const named = NAMED.exec(text)
  if (named) {
    const [, word = '', number = ''] = named
    const roman = romanValue(number)
    const name = roman ? `${capitalised(word)} ${number}` : `§${number}`
    return label(named, roman ? [roman] : partsOf(number), name, roman ? 'roman' : 'named')
  }
  const dotted = DOTTED.exec(text)
  if (dotted) return label(dotted, partsOf(dotted[1]), `§${dotted[1]}`, 'dotted')
  const bare = BARE.exec(text)
  return bare && label(bare, partsOf(bare[1]), `§${bare[1]}`, `1${bare[2]}`)
}

const ITEM = /^(?:[(（]([a-zA-Z]{1,5}|\d{1,2}|[一二三四五六七八九十]{1,3})[)）]|([a-z]|[ivx]{2,5})[.)](?=\s))\s*/

/** "(a)(i) The…" opens two items at once. */
export function itemLabelsOf(text: string): string[] {
  const match = ITEM.exec(text)
  const label = match?.[1] ?? match?.[2]
  return match && label ? [label, ...itemLabelsOf(text.slice(match[0].length))] : []
}

export const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()

export const ATTACHMENT_WORD = 'exhibit|schedule|annex|appendix|attachment|addendum'
export const ATTACHMENT_NUMBER = String.raw`(?:[IVX]{1,5}|[A-Z]{1,2}|\d{1,3})(?:[-.]\d{1,3})*`
export const HAN_ATTACHMENT = String.raw`附[件录錄表]\s*(?:[一二三四五六七八九十]{1,3}|\d{1,2}|[A-Z])`

/** The attachment that a line names at its start, and what follows the name. */
export function attachmentLabelOf(text: string): { name: string; rest: string } | null {
  const word = new RegExp(`^(?:${ATTACHMENT_WORD})\\s+["“]?`, 'i').exec(text)?.[0]
  const number = word && new RegExp(`^${ATTACHMENT_NUMBER}\\b["”]?`).exec(text.slice(word.length))?.[0]
  if (word && number) {
    const name = `${capitalised(word.replace(/\W+$/, ''))} ${number.replace(/["”]/, '')}`
    return { name, rest: text.slice(word.length + number.length).trim() }
  }
  const han = new RegExp(`^${HAN_ATTACHMENT}`).exec(text)?.[0]
  return han ? { name: han.replace(/\s/g, ''), rest: text.slice(han.length).trim() } : null
}
