import type { Element } from 'domhandler'
import type { NumberStyleName } from '../flow/number-styles'
import type { Look } from '../flow/runs'
import type { Declarations } from './styles'

/** `font` is named only where the page names one. */
export type HtmlLook = Look & { font?: string }

const BY_TAG: Record<string, Look> = {
  b: { strong: true },
  strong: { strong: true },
  i: { emphasis: true },
  em: { emphasis: true },
  code: { code: true },
  sup: { shift: 'raised' },
  sub: { shift: 'lowered' },
  del: { state: 'deleted' },
  s: { state: 'struck' },
  strike: { state: 'struck' },
  rt: { state: 'reading' },
  rtc: { state: 'reading' },
}
const LIST_STYLES: Record<string, NumberStyleName> = {
  1: 'decimal',
  a: 'lowerAlphabetic',
  A: 'upperAlphabetic',
  i: 'lowerRoman',
  I: 'upperRoman',
  none: 'none',
  decimal: 'decimal',
  'decimal-leading-zero': 'decimalZero',
  'lower-alpha': 'lowerAlphabetic',
  'lower-latin': 'lowerAlphabetic',
  'upper-alpha': 'upperAlphabetic',
  'upper-latin': 'upperAlphabetic',
  'lower-roman': 'lowerRoman',
  'upper-roman': 'upperRoman',
  'lower-greek': 'lowerGreek',
  'cjk-decimal': 'ideographDigital',
  'cjk-ideographic': 'chineseCounting',
  'simp-chinese-informal': 'chineseCounting',
  'trad-chinese-informal': 'chineseCounting',
  'simp-chinese-formal': 'chineseLegalSimplified',
  'trad-chinese-formal': 'ideographLegalTraditional',
  'japanese-informal': 'japaneseCounting',
  'cjk-heavenly-stem': 'ideographTraditional',
  katakana: 'aiueoFullWidth',
  'katakana-iroha': 'irohaFullWidth',
}
const ZERO = /^0(?:\.0*)?[a-z%]*$/

function shiftOf(style: Declarations): Look['shift'] {
  const align = style['vertical-align'] ?? ''
  const isMovedUp =
    style.position === 'relative' &&
    (Number.parseFloat(style.top ?? '') < 0 || Number.parseFloat(style.bottom ?? '') > 0)
  const isSmallAtTop =
    /^(?:text-)?top$/.test(align) && /^(?:small|x|[1-8]\d%|0?\.\d+em|[4-7](?:\.\d+)?pt)/.test(style['font-size'] ?? '')
  if (align === 'super' || isMovedUp || isSmallAtTop || Number.parseFloat(align) > 0) return 'raised'
  return align === 'sub' ? 'lowered' : undefined
}

function isHidden({ attribs, name }: Element, style: Declarations, isBlock: boolean): boolean {
  // A page is often hidden whole until its script has run, and a block's type is made small to close its gaps.
  if (name === 'html' || name === 'body') return false
  if (!isBlock && [style['font-size'], style.opacity].some((value) => ZERO.test(value ?? ''))) return true
  const hasAttribute = attribs.hidden !== undefined && attribs.hidden !== 'until-found'
  return (
    (style.display ? style.display === 'none' : hasAttribute) ||
    style.visibility === 'hidden' ||
    style['mso-hide'] === 'all'
  )
}

/** How an element's text is set, given how its parent's is. */
export function lookOf(element: Element, style: Declarations, outer: HtmlLook, isBlock: boolean): HtmlLook {
  const look: HtmlLook = { ...outer, ...(Object.hasOwn(BY_TAG, element.name) && BY_TAG[element.name]) }
  if (!isBlock) look.shift = shiftOf(style) ?? look.shift
  look.font = (style['font-family'] ?? element.attribs.face)?.split(',')[0]?.replace(/["']/g, '') ?? outer.font
  if ((style['text-decoration-line'] ?? style['text-decoration'])?.includes('line-through')) look.state ??= 'struck'
  if (isHidden(element, style, isBlock)) look.state = 'hidden'
  return { ...look, state: outer.state ?? look.state }
}

/** How a list or one of its items says that it is numbered. */
export function listStyleOf({ attribs }: Element, style: Declarations): NumberStyleName | 'bullet' | undefined {
  const words = [...(style['list-style-type'] ?? style['list-style'] ?? '').split(/\s+/), attribs.type ?? '']
  const word = words.find((one) => Object.hasOwn(LIST_STYLES, one) || /^(?:disc|circle|square)$/.test(one))
  return word === undefined ? undefined : (LIST_STYLES[word] ?? 'bullet')
}
