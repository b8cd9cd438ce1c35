import { notice } from '../../contract/notice'
import { presence, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { differingWords } from './differing'
import { type Evidence, namesMissing, shareIn } from './evidence'
import { type Judgement, type Judgements, strongest } from './judgements'
import { hasNegation } from './negation'
import { isAboutDuties, type Signals } from './signals'
import { listed, NO_SOURCE, type Verdict } from './verdict'
import { BIAS, WEIGHTS } from './weights'

/** The least chance that is called supported. It is above a half, as a wrong green mark is worse than none. */
const SUPPORTED = 0.58
/** Shared words can outweigh the model's doubt only so far, and least for a near copy, which it reads well. */
const LEAST_ENTAILED = { nearCopy: 0.5, other: 0.02 }
const MOST_CONTRADICTED = 0.25
/** No weights are fitted for a model of many languages, whose own word has to be this sure. */
const ENTAILED_UNFITTED = 0.7
/** For red, the model is this sure, and of one line that has this share of the sentence's words. */
const CONTRADICTED = { chance: 0.9, share: 0.6 }
const NEAR_COPY_SHARE = 0.7
const SHORT_WORDS = 4
const UNRELATED = { share: 0.25, cosine: 0.35 }
/** Lines with this share of the words need no other beside them. */
const ENOUGH_SHARE = 0.85

const ENDS_IN_DENIAL = /(?:\bnot|n['’]t)[.;]$/

function chanceOf(signals: Signals): number {
  const sum = Object.entries(signals).reduce((all, [name, value]) => all + value * WEIGHTS[name as keyof Signals], BIAS)
  return 1 / (1 + Math.exp(-sum))
}

function withEnough(claim: Claim, groups: readonly CandidateLine[][]): CandidateLine[] {
  const lines: CandidateLine[] = []
  for (const group of groups) if (shareIn(claim, lines) < ENOUGH_SHARE) lines.push(...group)
  return [...new Set(lines)]
}

/** "Masts are stored free. Trailers are not." The model gives the first line's words to the second's subject. */
function isSubjectDenied({ keywords: [subject], text }: Claim, lines: readonly CandidateLine[]): boolean {
  const naming = lines.filter(({ terms }) => subject && presence(subject, terms) > 0)
  return !hasNegation(text) && naming.length > 0 && naming.every((line) => ENDS_IN_DENIAL.test(line.text))
}

/** A short sentence that is its line with another subject. The model lets one noun pass for another that it hardly knows. */
function isSubjectSwapped({ keywords, text }: Claim, { premise }: Judgement): boolean {
  const [subject, ...rest] = keywords
  const [theirs] = keywordsOf(premise)
  if (!subject || !theirs || rest.length < 2 || rest.length > SHORT_WORDS) return false
  const held = termSetOf(premise)
  const isRestCopied = rest.every((word) => presence(word, held) === 1)
  return isRestCopied && presence(subject, held) === 0 && presence(theirs, termSetOf(text)) === 0
}

function contradiction(claim: Claim, evidence: Evidence, judgements: Judgements): Verdict | null {
  const { contradiction: chance, lines } = strongest(judgements, 'contradiction')
  const [line] = lines
  // What a table denies is for the exact checks to say.
  if (!line || line.cells || chance < CONTRADICTED.chance) return null
  const isSameLanguage = line.language === claim.language
  const isSure =
    judgements[0].contradiction >= CONTRADICTED.chance &&
    evidence.chosen.every((each) => each === line) &&
    judgements.every(({ entailment }) => entailment < 0.5) &&
    (isSameLanguage ? shareIn(claim, [line]) >= CONTRADICTED.share : evidence.isClose)
  if (!isSure) return null
  const differing = isSameLanguage ? differingWords(claim.text, line.text) : undefined
  return { support: 'unsupported', reason: 'contradicted', lines, note: notice('verdict.contradicted'), differing }
}

/** `signals` are null where the weights were not fitted for the model. */
export function judgeByMeaning(
  claim: Claim,
  evidence: Evidence,
  judgements: Judgements,
  signals: Signals | null,
): Verdict {
  const [together] = judgements
  const best = strongest(judgements, 'entailment')
  const nearest = evidence.nearest.map(({ line }) => line)
  const isOneLine = together.lines.length === 1 && shareIn(claim, together.lines) >= NEAR_COPY_SHARE
  const isSupported = signals
    ? chanceOf(signals) >= SUPPORTED &&
      best.contradiction < MOST_CONTRADICTED &&
      best.entailment >= LEAST_ENTAILED[isOneLine ? 'nearCopy' : 'other']
    : best.entailment >= ENTAILED_UNFITTED
  if (isSupported && !isSubjectSwapped(claim, best) && !isSubjectDenied(claim, [...together.lines, ...best.lines])) {
    const isSameLanguage = best.lines[0]?.language === claim.language
    const lines = isSameLanguage
      ? withEnough(claim, [
          best.lines,
          ...[together.lines, nearest.slice(0, 1)].map((group) =>
            group.filter(({ docId }) => docId === best.lines[0]?.docId),
          ),
        ])
      : best.lines
    return { support: 'supported', reason: 'entailed', lines }
  }

  const contradicted = contradiction(claim, evidence, judgements)
  if (contradicted) return contradicted
  const cosine = Math.max(0, ...evidence.nearest.map((each) => each.cosine))
  const share = shareIn(claim, together.lines)
  if (share < UNRELATED.share && cosine < UNRELATED.cosine) return NO_SOURCE
  const lines = [...new Set([...together.lines, ...nearest.slice(0, isAboutDuties(claim) ? 3 : 1)])]
  const names = lines[0]?.language === claim.language ? namesMissing(claim, lines) : []
  const doubt = { support: 'partial', reason: 'doubtful', lines } as const
  if (together.contradiction >= 0.5 && evidence.isClose) return { ...doubt, note: notice('verdict.mayContradict') }
  if (names.length > 0 && evidence.isClose)
    return { ...doubt, note: notice('verdict.notCited', { words: listed(names) }) }
  return { ...doubt, note: notice('verdict.doubtful') }
}
