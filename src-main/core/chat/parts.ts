import { type Notice, notice } from '../../contract/notice'
import { estimateTokens } from './budget'

/** What a line's label and line break cost. */
const TOKENS_PER_LINE = 5

export const tokensOf = (items: readonly { text: string }[]) =>
  items.reduce((sum, { text }) => sum + estimateTokens(text) + TOKENS_PER_LINE, 0)

/** The items in order, in runs of about even size that each fit `room` tokens. An item too large stands alone. */
export function intoParts<T extends { text: string }>(items: readonly T[], room: number): T[][] {
  const total = tokensOf(items)
  const even = total / Math.ceil(total / room)
  const parts: T[][] = []
  let spent = 0
  for (const item of items) {
    const cost = tokensOf([item])
    if (parts.length === 0 || spent + cost > room || spent >= even) {
      parts.push([])
      spent = 0
    }
    parts.at(-1)?.push(item)
    spent += cost
  }
  return parts
}

/** "about 40 seconds", "about 3 minutes" */
export function roughDuration(seconds: number): Notice {
  return seconds < 90
    ? notice('count.seconds', { count: Math.max(10, Math.round(seconds / 10) * 10) })
    : notice('count.minutes', { count: Math.round(seconds / 60) })
}
