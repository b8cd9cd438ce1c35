import type { ParsedPage, TextItem } from '@llamaindex/liteparse'
import { occurrences } from '../../text/language/scripts'
import { RIGHT_TO_LEFT } from './characters'

// How far a page's own text can be trusted.

/** A page that is mostly picture and has less text than this is a scan with, at most, a stamp on it. */
const STAMP_CHARS = 300
const MOSTLY_PICTURE = 0.6
const GARBAGE_SHARE = 0.15
const MISREAD_SHARE = 0.015

export const textOf = (items: readonly TextItem[]) => items.map(({ text }) => text).join(' ')
export const lengthOf = (items: readonly TextItem[]) => textOf(items).replace(/\s/g, '').length

/** A font without a usable map gives control codes, private characters, or strings of symbols and consonants. */
export function isGarbage(items: readonly TextItem[]): boolean {
  const text = textOf(items)
  const length = lengthOf(items)
  const unmapped = occurrences(text, /[\p{Co}\ufffd]|[^\P{Cc}\s]/gu)
  if (length >= 20 && unmapped > 2 * GARBAGE_SHARE * length) return true
  const words =
    text.match(/[!-~\u00a1-\u00ff]{5,}/g)?.filter((word) => !/^[\d\W_]*\d[\d\W_]*$|^\W?(.)\1+|[./]/.test(word)) ?? []
  const odd = words.filter(
    (word) =>
      !/[aeiouy\u00c0-\u00ff]/i.test(word) ||
      /[\u00a1-\u00ff]{4}|[!#$%&*+;<=>?@^`{|}~\\].*[!#$%&*+;<=>?@^`{|}~\\]/.test(word),
  )
  return words.length >= 10 && odd.join('').length > 3 * GARBAGE_SHARE * length
}

export const holdsRightToLeft = ({ textItems }: ParsedPage) =>
  textItems.some(({ text }) => occurrences(text, RIGHT_TO_LEFT) > 1)

/** PDFium takes vertical text across the columns, so its characters come out one at a time. */
export function mayBeVertical({ textItems }: ParsedPage): boolean {
  const text = textOf(textItems)
  const wide = occurrences(text, /[\u3040-\u9fff]/g)
  return wide >= 4 && occurrences(text, /(?<!\S)[\u3040-\u9fff](?!\S)/g) > wide / 2
}

/** The marks of a poor earlier OCR: digits and letters taken for each other, and capitals inside words. */
export function isPoorlyRecognised({ textItems, complexity }: ParsedPage): boolean {
  if (!complexity?.fullPageImage) return false
  const words = textOf(textItems).match(/[a-z\d]{2,}|[\u3040-\u9fff]{1,2}/gi) ?? []
  const misread = words.filter((word) =>
    /\d[IlOoSB]\d|^[IlOZ]{1,2}[a-z]?\d|[a-z][015][a-z]|^[a-z]+[A-Z]+[a-z]|[A-Z]{2}[a-z]{3}/.test(word),
  )
  return misread.length > 1 && misread.length > MISREAD_SHARE * words.length
}

/** Whether there may be words on the page that its text does not hold. */
export function mayHideText({ textItems, complexity }: ParsedPage): boolean {
  const length = lengthOf(textItems)
  const isDrawn = complexity?.hasSubstantialImages || complexity?.reasons.includes('vector-text')
  const isPicture = complexity?.fullPageImage || (complexity?.imageCoverage ?? 0) > MOSTLY_PICTURE
  return length < 20 || (Boolean(isPicture) && length < STAMP_CHARS) || (Boolean(isDrawn) && length < STAMP_CHARS / 4)
}

/** Some fonts claim to be several rows tall. liteparse then takes neighbouring rows for duplicates, and drops them. */
export function hasOversizedRows({ textItems }: ParsedPage): boolean {
  const oversized = textItems.filter(
    ({ height, fontHeight = height, rotation }) => !rotation && fontHeight > 4 && height > 2.5 * fontHeight,
  )
  return lengthOf(oversized) > lengthOf(textItems) / 4
}
