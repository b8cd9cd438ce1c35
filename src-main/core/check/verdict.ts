import type { Reason, Sentence, Support } from '../../contract/answer'
import { notice } from '../../contract/notice'
import type { CandidateLine } from './candidates'

export type Verdict = Pick<Sentence, 'support' | 'note' | 'differing'> & { reason: Reason; lines: CandidateLine[] }

export const NO_SOURCE: Verdict = {
  support: 'unsupported',
  reason: 'no_source',
  lines: [],
  note: notice('verdict.noSource'),
}
export const NO_CLAIM: Verdict = {
  support: 'unchecked',
  reason: 'no_claim',
  lines: [],
  note: notice('verdict.noClaim'),
}

const WEAKEST_FIRST: Support[] = ['unsupported', 'partial', 'unchecked', 'supported']

/** Of two that are as weak, the first. */
export const weakest = (verdicts: readonly Verdict[]): Verdict | undefined =>
  verdicts.toSorted((a, b) => WEAKEST_FIRST.indexOf(a.support) - WEAKEST_FIRST.indexOf(b.support))[0]

export const listed = (items: readonly string[]) => items.map((item) => `“${item}”`).join(', ')
