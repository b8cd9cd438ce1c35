import type { Line } from '../../contract/document'
import { type Notice, notice } from '../../contract/notice'

const MUCH = { characters: 500, share: 0.25 }

/** A page may hide its answers until they are clicked. "Not found" would then mislead, so a warning goes with it. */
export function hiddenTextWarnings(lines: readonly Line[]): Notice[] {
  let live = 0
  let hidden = 0
  for (const { text, asides = [] } of lines) {
    live += text.length
    for (const aside of asides) if (aside.state === 'hidden') hidden += aside.text.length
  }
  return hidden >= MUCH.characters && hidden >= MUCH.share * (live + hidden) ? [notice('file.muchHidden')] : []
}
