import { notice } from '../../contract/notice'
import type { Claim } from './claim'
import { type Evidence, namesMissing, shareIn } from './evidence'
import { namesOperation } from './figures/arithmetic'
import type { FigureCheck } from './figures/check-figures'
import { hasNegation } from './negation'
import type { Verdict } from './verdict'

/** Of the sentence's words, apart from those that name the operation. */
const LEAST_SHARE = 0.8

/** A model cannot add up. A sentence that says nothing but what code has worked out needs none. */
export function judgeComputed(claim: Claim, { chosen }: Evidence, figures: FigureCheck): Verdict {
  const lines = figures.lines.length > 0 ? figures.lines : chosen
  const rest = { ...claim, keywords: claim.keywords.filter(({ text }) => !namesOperation(text)) }
  const isAll =
    (rest.keywords.length === 0 || shareIn(rest, lines) >= LEAST_SHARE) &&
    namesMissing(claim, lines).length === 0 &&
    !hasNegation(claim.text)
  const note = notice('verdict.computed', { sums: figures.sums.join('; ') })
  return isAll
    ? { support: 'supported', reason: 'computed', lines, note }
    : {
        support: 'partial',
        reason: 'partly_held',
        lines,
        note: notice('verdict.onlyComputed', { sums: figures.sums.join('; ') }),
      }
}
