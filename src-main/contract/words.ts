import { IntlMessageFormat } from 'intl-messageformat'
import { CHINESE_NOTICES } from './chinese/notices'
import { ENGLISH_NOTICES } from './english/notices'
import { isNotice, type Notice, type NoticeCode, type NoticeValue } from './notice'
import type { Locale } from './translate'

const CATALOGUES = { en: ENGLISH_NOTICES, zh: CHINESE_NOTICES }
const BETWEEN_SENTENCES = { en: ' ', zh: '' }

const formats = new Map<string, IntlMessageFormat>()

export function formatOf(locale: Locale, code: NoticeCode): IntlMessageFormat {
  const key = `${locale} ${code}`
  const format = formats.get(key) ?? new IntlMessageFormat(CATALOGUES[locale][code], locale, {}, { ignoreTag: true })
  formats.set(key, format)
  return format
}

function valueInWords(locale: Locale, value: NoticeValue): string | number {
  if (typeof value !== 'object') return value
  return [value]
    .flat()
    .map((each) => formatNotice(locale, each))
    .join(BETWEEN_SENTENCES[locale])
}

export function formatNotice(locale: Locale, { code, values }: Notice): string {
  const filled = Object.entries(values).map(([name, value]) => [name, valueInWords(locale, value)])
  return String(formatOf(locale, code).format(Object.fromEntries(filled)))
}

/** A value as programs and terminals get it: with a sentence in the place of each notice. */
export type InEnglish<T> = T extends Notice ? string : T extends object ? { [K in keyof T]: InEnglish<T[K]> } : T

export function inEnglish<T>(value: T): InEnglish<T>
export function inEnglish(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(inEnglish)
  if (isNotice(value)) return formatNotice('en', value)
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inEnglish(each)]))
}
