import { z } from 'zod'
import { CHINESE_MESSAGES } from './chinese/messages'
import { CHINESE_WINDOW } from './chinese/window'
import { literally } from './patterns'

// Text is written in English and translated where it is shown, so a saved message follows the user's language too.
// In a key, `{}` is a value. In its translation, `{0}` is the first value, and `{0t}` is that value translated in turn.

export const Language = z.enum(['en', 'zh'])
export type Language = z.infer<typeof Language>

const CHINESE: Record<string, string> = { ...CHINESE_MESSAGES, ...CHINESE_WINDOW }
const MAX_PATTERN_CHARS = 1500

/** The most specific first. */
const PATTERNS = Object.keys(CHINESE_MESSAGES)
  .filter((key) => key.includes('{}'))
  .sort((a, b) => Number(a.startsWith('{')) - Number(b.startsWith('{')) || b.length - a.length)
  .map((key) => ({ key, pattern: new RegExp(`^${key.split('{}').map(literally).join('(.*?)')}$`, 's') }))

const filled = (translation: string, values: readonly unknown[]) =>
  translation.replace(/\{(\d)(t?)\}/g, (_, i, inTurn) => (inTurn ? inChinese(String(values[i])) : String(values[i])))

/** A value never holds a sentence's end unless it is translated in turn, so one pattern cannot swallow two messages. */
function recognised(message: string): string | null {
  if (Object.hasOwn(CHINESE, message)) return CHINESE[message] ?? null
  for (const { key, pattern } of PATTERNS) {
    const [values, translation = key] = [pattern.exec(message)?.slice(1), CHINESE[key]]
    if (values?.every((value, i) => translation.includes(`{${i}t}`) || !/[a-z]\. [A-Z]/.test(value)))
      return filled(translation, values)
  }
  return null
}

function inChinese(message: string): string {
  if (message.length > MAX_PATTERN_CHARS) return message
  const whole = recognised(message)
  if (whole !== null) return whole
  for (const { index } of message.matchAll(/(?<=\.) /g)) {
    const first = recognised(message.slice(0, index))
    if (first !== null) return first + inChinese(message.slice(index + 1))
  }
  return message
}

/** A phrase of our own, with a value for each `{}`. */
export function translate(language: Language, phrase: string, ...values: unknown[]): string {
  let next = 0
  const translation = language === 'zh' && Object.hasOwn(CHINESE, phrase) ? CHINESE[phrase] : undefined
  return translation ? filled(translation, values) : phrase.replaceAll('{}', () => String(values[next++]))
}

/** A finished message from the core, which is recognised by its pattern. One that is not known stays as it is. */
export const translateMessage = (language: Language, message: string) =>
  language === 'zh' ? inChinese(message) : message
