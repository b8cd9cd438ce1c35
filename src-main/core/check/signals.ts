import { presence } from '../text/language/match'
import type { Claim } from './claim'
import { type Evidence, namesMissing, shareIn } from './evidence'
import { type Judgements, logOdds, strongest } from './judgements'

/** The model takes almost any line to entail what only "may" be. */
const HEDGE = /\b(?:may|might|can|could|some)\b(?! ?not\b)/
const DUTY = /\b(?:may|shall|must)\b/

/** A duty or a right is seldom the whole story: its exceptions stand in other lines. */
export const isAboutDuties = ({ text }: Claim) => DUTY.test(text)

/** What the chance of a claim's being supported is fitted on. */
export function signalsOf(claim: Claim, evidence: Evidence, judgements: Judgements) {
  const [together] = judgements
  const best = strongest(judgements, 'entailment')
  const lines = [...together.lines, ...best.lines]
  const nowhere = claim.keywords.filter((word) => !evidence.candidates.some(({ terms }) => presence(word, terms) > 0))
  const entailed = logOdds(best.entailment)
  const contradictedAtWorst = logOdds(Math.max(...judgements.map(({ contradiction }) => contradiction)))
  const duty = Number(isAboutDuties(claim))
  return {
    entailed,
    entailedTogether: logOdds(together.entailment),
    contradicted: logOdds(strongest(judgements, 'contradiction').contradiction),
    contradictedAtWorst,
    wordShare: shareIn(claim, lines),
    wordsNowhere: Math.log1p(nowhere.length),
    namesMissing: Math.min(3, namesMissing(claim, lines).length),
    length: Math.log1p(claim.keywords.length),
    figures: Math.min(3, claim.quantities.length),
    hedged: Number(HEDGE.test(claim.text)),
    duty,
    dutyEntailed: duty * entailed,
    dutyContradicted: duty * contradictedAtWorst,
    dutyGistShare: duty * shareIn(evidence.gist, best.lines),
  }
}

export type Signals = ReturnType<typeof signalsOf>
