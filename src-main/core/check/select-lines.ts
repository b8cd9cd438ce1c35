import { presence } from '../language/match'
import { type Quantity, states } from '../language/quantities'
import type { Candidate } from './candidates'
import type { Claim } from './claim'

/** A figure tells lines apart about as well as a rare word does. */
export const QUANTITY_WEIGHT = 5
/** What an answer adds to the question is what its citation must show. */
const ASKED_WEIGHT = 0.5
/** A row is read with its header, so there the setting counts almost as the line's own words do. */
const SETTING_CREDIT = { row: 0.95, other: 0.5 }
const HINT_BONUS = 0.1
const RELEVANCE_BONUS = 0.1
/** A further line must explain this share of the sentence that no earlier one did. */
const MIN_GAIN = 0.1
const MAX_LINES = 3

export const statedIn = (quantities: readonly Quantity[], claimed: Quantity, scale: number | null = null) =>
  quantities.some((quantity) => states(quantity, claimed, scale))

/** The fewest lines that account for the claim, the most telling first. `hinted` are those that the model named. */
export function selectLines(
  claim: Claim,
  candidates: readonly Candidate[],
  hinted: ReadonlySet<Candidate>,
): Candidate[] {
  const weights = [
    ...claim.keywords.map(({ weight, asked }) => (asked ? ASKED_WEIGHT : 1) * weight),
    ...claim.quantities.map(() => QUANTITY_WEIGHT),
  ]
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const rows = candidates.map((line) => ({
    line,
    own: [
      ...claim.keywords.map((keyword) => presence(keyword, line.terms)),
      ...claim.quantities.map((quantity) => Number(statedIn(line.quantities, quantity, line.scale))),
    ],
    setting: [
      ...claim.keywords.map((keyword) => presence(keyword, line.setting.terms)),
      ...claim.quantities.map((quantity) => Number(statedIn(line.setting.quantities, quantity))),
    ],
  }))
  const share = (credit: (i: number) => number) =>
    weights.reduce((sum, weight, i) => sum + weight * credit(i), 0) / total
  const chosen: Candidate[] = []
  let explained = weights.map(() => 0)
  // A sentence that lists many things may rest on a line for each.
  const limit = Math.max(MAX_LINES, hinted.size, claim.quantities.length, Math.ceil(weights.length / 6))

  while (chosen.length < limit) {
    const fresh = (credit: number | undefined, i: number) => Math.max(0, (credit ?? 0) - (explained[i] ?? 0))
    let best: { row: (typeof rows)[number]; merit: number } | undefined
    for (const row of rows) {
      const gain = share((i) => fresh(row.own[i], i))
      // A lone number, met in a line about something else, is chance.
      const isChance =
        chosen.length > 0 &&
        row.own.filter((credit) => credit > 0).length < 2 &&
        row.line.kind !== 'item' &&
        !row.line.cells
      if (!(gain > (chosen.length > 0 ? MIN_GAIN * (MAX_LINES / limit) : 0)) || isChance) continue
      const withSetting = share((i) =>
        Math.max(fresh(row.own[i], i), SETTING_CREDIT[row.line.cells ? 'row' : 'other'] * fresh(row.setting[i], i)),
      )
      const merit =
        withSetting +
        0.3 * share((i) => row.own[i] ?? 0) +
        HINT_BONUS * Number(hinted.has(row.line)) +
        RELEVANCE_BONUS * row.line.relevance
      if (!best || merit > best.merit) best = { row, merit }
    }
    if (!best) break
    const { line, own, setting } = best.row
    chosen.push(line)
    explained = explained.map((credit, i) => Math.max(credit, own[i] ?? 0, setting[i] ?? 0))
  }
  return chosen
}
