import type { Entailer, Entailment } from '../models/ports'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { type Evidence, shareIn } from './evidence'
import type { FigureCheck } from './figures/check-figures'
import type { Library } from './library'
import { premiseOf } from './premise'

/** The model is asked no further once it is this sure. */
export const SURE = 0.97
const MOST_JUDGEMENTS = 5
/** How many of the model's log odds it is worth that a line is about the same thing as the claim. */
const RELEVANCE_WEIGHT = 6

/** What the model makes of the claim in the light of some lines. `relevance` is how much of its gist they share. */
export type Judgement = Entailment & { lines: CandidateLine[]; premise: string; relevance: number }
export type Judgements = [together: Judgement, ...alone: Judgement[]]

export const logOdds = (chance: number) => Math.max(-7, Math.min(7, Math.log(chance / (1 - chance))))

/** The one that speaks most for or against the claim. The model has opinions of lines about other things too. */
export function strongest(judgements: Judgements, label: 'entailment' | 'contradiction'): Judgement {
  const weightOf = (each: Judgement) => logOdds(each[label]) + RELEVANCE_WEIGHT * each.relevance
  return judgements.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a))
}

/** Has the model read the chosen lines together, and then each of the nearest alone. */
export async function judgementsOf(
  claim: Claim,
  { chosen, nearest, gist, cosines }: Evidence,
  figures: FigureCheck,
  { entailer, library, signal }: { entailer: Entailer; library: Library; signal: AbortSignal },
): Promise<Judgements> {
  const premiseFor = (lines: CandidateLine[]) =>
    premiseOf(claim, lines, lines.some(({ cells }) => cells) ? figures.facts : [], library)
  async function judge(lines: CandidateLine[], premise: string): Promise<Judgement> {
    const [chances = { entailment: 0, neutral: 1, contradiction: 0 }] = await entailer.judge(
      claim.text,
      [premise],
      signal,
    )
    const relevance = shareIn(gist, lines) + Math.max(0, ...lines.map((line) => cosines.get(line)?.gist ?? 0))
    return { ...chances, lines, premise, relevance }
  }

  const together = [...new Set([...chosen, ...figures.lines])]
  const premises = new Set([premiseFor(together)])
  const judgements: Judgements = [await judge(together, premiseFor(together))]
  for (const line of new Set([
    ...figures.lines.filter(({ cells }) => cells),
    ...chosen.slice(0, 1),
    ...nearest.map((each) => each.line),
  ])) {
    if (judgements.length === MOST_JUDGEMENTS || judgements.some(({ entailment }) => entailment > SURE)) break
    const premise = premiseFor([line])
    const isReadable = !entailer.englishOnly || line.language === 'english'
    if (premises.has(premise) || !isReadable || /[:：]$/.test(line.text)) continue
    premises.add(premise)
    judgements.push(await judge([line], premise))
  }
  return judgements
}
