import type { Support } from '../../contract/answer'
import { squeeze } from '../language/fold'
import { coverage, presence, type TermSet } from '../language/match'
import { keywordsOf } from '../language/terms'
import type { Candidate } from './candidates'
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

export type Verdict = { support: Support; lines: Candidate[]; note?: string }

export const NO_SOURCE: Verdict = { support: 'unsupported', lines: [], note: 'No source line says this.' }

const listed = (items: readonly string[]) => items.map((item) => `“${item}”`).join(', ')

export const figureFault = ({ missing }: FigureCheck) =>
  missing.length > 0
    ? `Not confirmed: ${listed(missing.map(({ text }) => text))} is not in the source and does not follow from its figures.`
    : null

export const computedNote = ({ computed }: FigureCheck) =>
  computed.length > 0 ? `Computed: ${computed.join('; ')}` : undefined

export function missingNames(claim: Claim, lines: readonly Candidate[]): string[] {
  const known = lines.flatMap((line) => [line.terms, line.setting.terms, line.previous])
  const together = squeeze(lines.map((line) => `${line.title} ${line.text}`).join(' '))
  const isKnown = (name: string) =>
    together.includes(squeeze(name)) ||
    keywordsOf(name).every((word) => known.some((terms) => presence(word, terms) > 0))
  return claim.names.filter((name) => !isKnown(name))
}

function contradiction(claim: Claim, lines: readonly Candidate[]): string | null {
  const texts = lines.map((line) => line.text)
  if (contradicts(claim.text, texts)) return 'The source says the opposite: one of the two is negated.'
  if (texts.length === 1 && takesOtherClause(claim.text, texts[0] ?? ''))
    return 'The source says this of something else.'
  const misplaced = texts.map((text) =>
    (claim.language === 'chinese' ? misplacedChineseParty : misplacedName)(claim.text, text),
  )
  const isWrongInAll =
    misplaced[0] &&
    (misplaced.every(Boolean) || !texts.slice(1).some((text) => squeeze(text).includes(misplaced[0] ?? '')))
  return isWrongInAll ? 'The source gives this role to another party.' : null
}

function shareFound(claim: Claim, lines: readonly Candidate[], figures: FigureCheck): number {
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
export function judge(claim: Claim, chosen: readonly Candidate[], earlier: readonly Candidate[]): Verdict {
  const figures = checkFigures(claim, chosen, earlier)
  const lines = [...new Set([...chosen, ...figures.operandLines])]
  const share = shareFound(claim, lines, figures)
  const wordsShared = claim.keywords.filter((word) => lines.some(({ terms }) => presence(word, terms) > 0)).length
  const isChance = share < PARTIAL_SHARE && wordsShared < 2
  if (lines.length === 0 || share < RELATED_SHARE || isChance)
    return figures.missing.length > 0 ? { ...NO_SOURCE, note: figureFault(figures) ?? '' } : NO_SOURCE

  // An unsupported sentence keeps its nearest lines, so that the reader can see what the source does say.
  if (share < PARTIAL_SHARE)
    return { support: 'unsupported', lines, note: figureFault(figures) ?? 'The nearest lines hold little of this.' }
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
  if (absent.length > 0) return { support: 'partial', lines, note: `Not in the cited lines: ${listed(absent)}.` }
  const unscaled = amountsWithoutScale(claim, lines).map(({ text }) => text)
  if (unscaled.length > 0)
    return { support: 'partial', lines, note: `The table’s unit, such as millions, is left out: ${listed(unscaled)}.` }
  if (share < SUPPORTED_SHARE) return { support: 'partial', lines, note: 'The cited lines hold only part of this.' }
  return { support: 'supported', lines, note: computedNote(figures) }
}
