import { fold } from '../text/language/fold'
import { presence } from '../text/language/match'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'

/** A word is the document's own subject if this share of its lines hold it, and more than this many. */
const COMMON = { share: 0.15, lines: 3 }

/**
 * What sets a claim apart from the rest of its document. In a lease, every line is near "the Tenant may keep a dog on
 * the Premises", and few are near "may keep a dog". The words are weighed by how few of the lines hold them.
 */
export function gistOf(claim: Claim, lines: readonly CandidateLine[]): Claim {
  const counts = claim.keywords.map((word) => lines.filter(({ terms }) => presence(word, terms) > 0).length)
  const names = new Set(claim.names.map(fold))
  const isCommon = (text: string, i: number) =>
    names.has(text) || (counts[i] ?? 0) > Math.max(COMMON.lines, COMMON.share * lines.length)
  const common = new Set(claim.keywords.map(({ text }) => text).filter(isCommon))
  const text = claim.text.replace(/(\p{L}+)(?:['’]s)? ?/gu, (whole, word) => (common.has(fold(word)) ? '' : whole))
  return {
    ...claim,
    text: common.size < claim.keywords.length ? text : claim.text,
    keywords: claim.keywords.map((word, i) => ({
      ...word,
      weight: Math.log(1 + lines.length / (counts[i] || 1)) ** 2,
    })),
  }
}
