import { notice } from '../../contract/notice'
import type { Claim } from './claim'
import { type Evidence, namesMissing, shareIn } from './evidence'
import type { FigureCheck } from './figures/check-figures'
import { contradicts } from './negation'
import { listed, NO_SOURCE, type Verdict } from './verdict'

/** The share of a sentence's words that its lines hold. A confirmed figure counts as much as a word. */
const SHARE = { matching: 0.6, related: 0.3 }

/** With no model for the language, nothing is called supported: at best the words match. */
export function judgeByWords(claim: Claim, evidence: Evidence, figures: FigureCheck): Verdict {
  const lines = [...new Set([...evidence.chosen, ...figures.lines])]
  if (lines.length > 0 && lines.every(({ language }) => language !== claim.language)) {
    const note = notice(figures.lines.length > 0 ? 'verdict.onlyFigures' : 'verdict.otherLanguage')
    return { support: 'unchecked', reason: 'other_language', lines, note }
  }
  const confirmed = figures.fault ? 0 : claim.quantities.length + figures.sums.length
  const { length } = claim.keywords
  const share = (length * shareIn(claim, lines) + confirmed) / (length + confirmed || 1)
  if (share < SHARE.related) {
    const isForeign = evidence.candidates.some(({ language }) => language !== claim.language)
    return isForeign
      ? { support: 'unchecked', reason: 'other_language', lines: [], note: notice('verdict.otherLanguage') }
      : NO_SOURCE
  }
  if (
    contradicts(
      claim.text,
      lines.map(({ text }) => text),
    )
  )
    return { support: 'partial', reason: 'negated', lines, note: notice('verdict.oneNegated') }
  const absent = namesMissing(claim, lines)
  if (absent.length > 0 || share < SHARE.matching) {
    const note =
      absent.length > 0 ? notice('verdict.notCited', { words: listed(absent) }) : notice('verdict.partlyHeld')
    return { support: 'partial', reason: 'partly_held', lines, note }
  }
  return { support: 'unchecked', reason: 'words_match', lines, note: notice('verdict.wordsMatch') }
}
