import { notice } from '../../contract/notice'
import type { Claim } from './claim'
import { namesMissing, shareIn } from './evidence'
import { namesOperation } from './figures/arithmetic'
import type { FigureCheck } from './figures/check-figures'
import { directionOf } from './figures/direction'
import { hasNegation } from './negation'
import type { Verdict } from './verdict'

/** Of the sentence's words, apart from those for what code has confirmed. */
const LEAST_SHARE = 0.9
const NO_FACT = /\b(?:will|would|should|could|must|shall|if|before|after|about to|only)\b/

function saysNoMore(claim: Claim, { lines }: FigureCheck, isConfirmed: (word: string) => boolean): boolean {
  const rest = { ...claim, keywords: claim.keywords.filter(({ text }) => !isConfirmed(text)) }
  const isHeld = rest.keywords.length === 0 || shareIn(rest, lines) >= LEAST_SHARE
  const isQualified = hasNegation(claim.text) || (NO_FACT.test(claim.text) && lines.some(({ cells }) => cells))
  return isHeld && !isQualified && namesMissing(claim, lines).length === 0
}

/** A supported sentence shows how its figures were worked out. */
export const asComputed = (verdict: Verdict, { sums }: FigureCheck): Verdict =>
  verdict.support === 'supported' && sums.length > 0
    ? { ...verdict, reason: 'computed', note: notice('verdict.computed', { sums: sums.join('; ') }) }
    : verdict

/**
 * A model can neither add up nor read a table. A sentence that says nothing but what code has found in the named cells,
 * or worked out, needs none. Null if it is for the model to judge.
 */
export function judgeByFigures(claim: Claim, figures: FigureCheck): Verdict | null {
  const { lines, sums, facts, isTrendConfirmed } = figures
  if (sums.length > 0) {
    if (saysNoMore(claim, figures, namesOperation))
      return asComputed({ support: 'supported', reason: 'computed', lines }, figures)
    const note = notice('verdict.onlyComputed', { sums: sums.join('; ') })
    return facts.length > 0 ? null : { support: 'partial', reason: 'partly_held', lines, note }
  }
  const rows = { ...figures, lines: figures.rows }
  const isInCells = facts.length > 0 && saysNoMore(claim, rows, (word) => isTrendConfirmed && directionOf(word) !== 0)
  return isInCells && figures.isAllInRows ? { support: 'supported', reason: 'in_cell', lines: figures.rows } : null
}
