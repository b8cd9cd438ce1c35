import { notice } from '../../contract/notice'
import type { Similarity } from '../models/similarity'
import { squeeze } from '../text/language/fold'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { checkFigures } from './figures'
import { hasNegation } from './negation'
import { statedIn } from './select-lines'
import { computedNote, figureFault, missingNames, type Verdict } from './verdict'

/** Cosine similarity at which a multilingual embedder is taken to have found a translation. */
const TRANSLATION = 0.75
const RELATED = 0.45
const MAX_GIVEN_LINES = 3

/**
 * Judges a sentence whose sources are in another language, by what survives translation: figures, Latin names, the
 * model's hints and, given an embedder, meaning. What these cannot settle is `unchecked`.
 */
export async function judgeAcrossLanguages(
  claim: Claim,
  candidates: readonly CandidateLine[],
  hinted: ReadonlySet<CandidateLine>,
  earlier: readonly CandidateLine[],
  similarity: Similarity | null,
): Promise<Verdict> {
  const names = claim.names.filter((name) => /^\p{sc=Latin}/u.test(name))
  const figuresIn = (line: CandidateLine) =>
    claim.quantities.filter((figure) => statedIn(line.quantities, figure, line.scale))
  const signs = (line: CandidateLine) =>
    figuresIn(line).length +
    0.5 * names.filter((name) => squeeze(line.text).includes(squeeze(name))).length +
    0.7 * Number(hinted.has(line))
  const shortlist = candidates.toSorted((a, b) => signs(b) + b.relevance / 4 - signs(a) - a.relevance / 4).slice(0, 12)
  const nearness =
    (await similarity?.(
      claim.text,
      shortlist.map((line) => line.text),
    )) ?? []
  const ranked = shortlist
    .map((line, i) => ({ line, near: nearness[i] ?? 0, merit: signs(line) + 4 * (nearness[i] ?? 0) }))
    .sort((a, b) => b.merit - a.merit)
  const [best] = ranked
  if (!best || (signs(best.line) === 0 && best.near < RELATED)) {
    const given = shortlist.slice(0, MAX_GIVEN_LINES)
    const fault = figureFault(checkFigures(claim, given, earlier))
    return {
      support: fault ? 'unsupported' : 'unchecked',
      lines: given,
      note: fault ?? notice('verdict.linesRead'),
    }
  }

  const chosen = [best.line]
  for (const { line } of ranked.slice(1)) {
    const addsFigure = figuresIn(line).some((figure) => !chosen.some((other) => figuresIn(other).includes(figure)))
    if (addsFigure && (hinted.size === 0 || hinted.has(line))) chosen.push(line)
  }
  const figures = checkFigures(claim, chosen, earlier)
  const lines = [...new Set([...chosen, ...figures.operandLines])]
  const fault = figureFault(figures)
  if (fault) return { support: 'unsupported', lines, note: fault }
  const absent = missingNames({ ...claim, names: claim.language === 'english' ? [] : names }, lines)
  if (absent.length > 0)
    return { support: 'partial', lines, note: notice('verdict.notCited', { words: absent.join(', ') }) }
  if (
    best.near >= TRANSLATION &&
    hasNegation(claim.text) === hasNegation(best.line.text) &&
    !/[甲乙]方/.test(claim.text)
  ) {
    return { support: 'supported', lines, note: computedNote(figures) }
  }
  const note = notice(claim.quantities.length > 0 ? 'verdict.onlyFigures' : 'verdict.otherLanguage')
  return { support: 'unchecked', lines, note: computedNote(figures) ?? note }
}
