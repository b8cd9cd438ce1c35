import { z } from 'zod'
import { CHINESE_WINDOW } from './chinese/window'

/** The language that the window speaks. */
export const Locale = z.enum(['en', 'zh'])
export type Locale = z.infer<typeof Locale>

/** A phrase of the window's own, with a value for each `{}`. In its translation, `{0}` is the first value. */
export function translate(locale: Locale, phrase: string, ...values: unknown[]): string {
  const translation = locale === 'zh' && Object.hasOwn(CHINESE_WINDOW, phrase) ? CHINESE_WINDOW[phrase] : undefined
  if (translation) return translation.replace(/\{(\d)\}/g, (_, i) => String(values[i]))
  let next = 0
  return phrase.replaceAll('{}', () => String(values[next++]))
}
