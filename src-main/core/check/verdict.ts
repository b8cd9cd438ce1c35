import type { Support } from '../../contract/answer'
import { type Notice, notice } from '../../contract/notice'
import { squeeze } from '../text/language/fold'
import { coverage, presence, type TermSet } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { amountsWithoutScale, checkFigures, type FigureCheck } from './figures'
import { contradicts } from './negation'
import { misplacedChineseParty, misplacedName, takesOtherClause } from './roles'
import { QUANTITY_WEIGHT } from './select-lines'

/** The share of a sentence's weight that its lines must hold. */
const SUPPORTED_SHARE = 0.6
const PARTIAL_SHARE = 0.4
const RELATED_SHARE = 0.2
const PREVIOUS_LINE_CREDIT = 0.8

export type Verdict = { support: Support; lines: CandidateLine[]; note?: Notice }

export const NO_SOURCE: Verdict = { support: 'unsupported', lines: [], note: notice('verdict.noSource') }

const listed = (items: readonly string[]) => items.map((item) => `“${item}”`).join(', ')

export const figureFault = ({ missing }: FigureCheck) =>
  missing.length > 0 ? notice('verdict.unconfirmed', { figures: listed(missing.map(({ text }) => text)) }) : null

export const computedNote = ({ computed }: FigureCheck) =>
  computed.length > 0 ? notice('verdict.computed', { sums: computed.join('; ') }) : undefined

export function missingNames(claim: Claim, lines: readonly CandidateLine[]): string[] {
  const known = lines.flatMap((line) => [line.terms, line.setting.terms, line.previous])
  const together = squeeze(lines.map((line) => `${line.title} ${line.text}`).join(' '))
  const isKnown = (name: string) =>
    together.includes(squeeze(name)) ||
    keywordsOf(name).every((word) => known.some((terms) => presence(word, terms) > 0))
  return claim.names.filter((name) => !isKnown(name))
}

function contradiction(claim: Claim, lines: readonly CandidateLine[]): Notice | null {
  const texts = lines.map((line) => line.text)
  if (contradicts(claim.text, texts)) return notice('verdict.negated')
  if (texts.length === 1 && takesOtherClause(claim.text, texts[0] ?? '')) return notice('verdict.otherSubject')
  const misplaced = texts.map((text) =>
    (claim.language === 'chinese' ? misplacedChineseParty : misplacedName)(claim.text, text),
  )
  const isWrongInAll =
    misplaced[0] &&
    (misplaced.every(Boolean) || !texts.slice(1).some((text) => squeeze(text).includes(misplaced[0] ?? '')))
  return isWrongInAll ? notice('verdict.otherParty') : null
}

function shareFound(claim: Claim, lines: readonly CandidateLine[], figures: FigureCheck): number {
  const texts = lines.flatMap((line): [TermSet, number][] => [
    [line.terms, 1],
    [line.setting.terms, 1],
    [line.previous, PREVIOUS_LINE_CREDIT],
  ])
  const words = claim.keywords.reduce((sum, { weight }) => sum + weight, 0)
  const confirmed = claim.quantities.length - figures.missing.length + figures.computed.length
  const total = words + QUANTITY_WEIGHT * (claim.quantities.length + figures.computed.length)
  return (words * coverage(claim.keywords, ...texts) + QUANTITY_WEIGHT * confirmed) / total
}

/** Judges a sentence by the lines chosen for it, which are in its own language. */
export function judge(claim: Claim, chosen: readonly CandidateLine[], earlier: readonly CandidateLine[]): Verdict {
  const figures = checkFigures(claim, chosen, earlier)
  const lines = [...new Set([...chosen, ...figures.operandLines])]
  const share = shareFound(claim, lines, figures)
  const wordsShared = claim.keywords.filter((word) => lines.some(({ terms }) => presence(word, terms) > 0)).length
  const isChance = share < PARTIAL_SHARE && wordsShared < 2
  if (lines.length === 0 || share < RELATED_SHARE || isChance)
    return figures.missing.length > 0 ? { ...NO_SOURCE, note: figureFault(figures) ?? undefined } : NO_SOURCE

  // An unsupported sentence keeps its nearest lines, so that the reader can see what the source does say.
  if (share < PARTIAL_SHARE)
    return { support: 'unsupported', lines, note: figureFault(figures) ?? notice('verdict.littleHeld') }
  const fault = figureFault(figures) ?? contradiction(claim, lines)
  if (fault) return { support: 'unsupported', lines, note: fault }

  const source = squeeze(
    lines
      .toSorted((a, b) => a.n - b.n)
      .map((line) => line.text)
      .join(' ') + lines[0]?.title,
  )
  const misquoted = claim.quotations.filter(
    (words) => !words.split(/\.{3}|…/).every((part) => source.includes(squeeze(part))),
  )
  const absent = [...misquoted, ...missingNames(claim, lines)]
  if (absent.length > 0)
    return { support: 'partial', lines, note: notice('verdict.notCited', { words: listed(absent) }) }
  const unscaled = amountsWithoutScale(claim, lines).map(({ text }) => text)
  if (unscaled.length > 0)
    return { support: 'partial', lines, note: notice('verdict.unitLeftOut', { figures: listed(unscaled) }) }
  if (share < SUPPORTED_SHARE) return { support: 'partial', lines, note: notice('verdict.partlyHeld') }
  return { support: 'supported', lines, note: computedNote(figures) }
}
