import { presence } from '../text/language/match'
import { isYear } from '../text/language/quantities'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { kindOf, statedIn } from './figures/compare'

/** A figure tells lines apart about as well as a rare word does. */
const QUANTITY_WEIGHT = 5
/** The same amount for another period or in another currency is what the sentence has got wrong. */
const TWIN_CREDIT = 0.7
/** What an answer adds to the question is what its citation must show. */
const ASKED_WEIGHT = 0.5
/** A row is read with its header, so there the setting counts almost as the line's own words do. */
const SETTING_CREDIT = { row: 0.95, other: 0.5 }
/** A further line must explain this share of the sentence that no earlier one did. */
const MIN_GAIN = 0.08
const MAX_LINES = 3
/** Of two lines that add as much, the one that shares more of the whole sentence is about the same thing. */
const OVERLAP_BONUS = 0.3
const NEAR = { lines: 2, bonus: 0.04 }
/** A word that many of the candidates hold does little to choose between them. */
const COMMONNESS_POWER = 0.3
const DATELINE = { lastLine: 10, maxChars: 80 }

/** How much of each of the claim's words and figures a text holds. */
const creditsOf = (claim: Claim, { terms, quantities }: CandidateLine['setting'], scale: number | null = null) => [
  ...claim.keywords.map((keyword) => presence(keyword, terms)),
  ...claim.quantities.map((quantity) =>
    statedIn(quantities, quantity, scale)
      ? 1
      : TWIN_CREDIT *
        Number(
          quantities.some(
            (own) => own.text === quantity.text && kindOf(own) !== null && kindOf(own) === kindOf(quantity),
          ),
        ),
  ),
]

/** The fewest lines that account for the claim, the most telling first. `hinted` are those that the model named. */
export function selectLines(
  claim: Claim,
  candidates: readonly CandidateLine[],
  hinted: ReadonlySet<CandidateLine>,
  bonusOf: (line: CandidateLine) => number,
): CandidateLine[] {
  const rows = candidates.map((line) => ({
    line,
    own: creditsOf(claim, line, line.scale),
    setting: creditsOf(claim, line.setting),
  }))
  const weights = [
    ...claim.keywords.map(({ weight, asked }) => (asked ? ASKED_WEIGHT : 1) * weight),
    ...claim.quantities.map(() => QUANTITY_WEIGHT),
  ].map((weight, i) => weight / (1 + rows.filter(({ own }) => own[i]).length) ** COMMONNESS_POWER)
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const share = (credit: (i: number) => number) =>
    weights.reduce((sum, weight, i) => sum + weight * credit(i), 0) / total
  const chosen: CandidateLine[] = []
  let explained = weights.map(() => 0)
  // A sentence that lists many things may rest on a line for each.
  const limit = Math.max(MAX_LINES, hinted.size, claim.quantities.length, Math.ceil(weights.length / 6))

  while (chosen.length < limit) {
    const fresh = (credit: number | undefined, i: number) => Math.max(0, (credit ?? 0) - (explained[i] ?? 0))
    let best: { row: (typeof rows)[number]; merit: number } | undefined
    for (const row of rows) {
      const { line, own, setting } = row
      const gain = share((i) => fresh(own[i], i))
      const isNear = chosen.some(({ docId, n }) => docId === line.docId && Math.abs(n - line.n) <= NEAR.lines)
      const sharesWord = claim.keywords.some((_, i) => own[i] || setting[i])
      const isListed = (line.kind === 'item' || line.cells) && (sharesWord || hinted.has(line))
      // A lone number, met in a line about something else, is chance.
      const isChance = chosen.length > 0 && own.filter(Boolean).length < 2 && !isListed
      if (!(gain > (chosen.length > 0 ? (MIN_GAIN * MAX_LINES) / limit : 0)) || isChance) continue
      const merit =
        share((i) => Math.max(fresh(own[i], i), SETTING_CREDIT[line.cells ? 'row' : 'other'] * fresh(setting[i], i))) +
        OVERLAP_BONUS * share((i) => own[i] ?? 0) +
        bonusOf(line) +
        NEAR.bonus * Number(isNear)
      if (!best || merit > best.merit) best = { row, merit }
    }
    if (!best) break
    const { line, own, setting } = best.row
    chosen.push(line)
    explained = explained.map((credit, i) => Math.max(credit, own[i] ?? 0, setting[i] ?? 0))
  }
  return [...chosen, ...datelineFor(claim, chosen, candidates)]
}

/** "This year" and "on Monday" take their year from the date at the head of the document, which is then cited too. */
function datelineFor(
  claim: Claim,
  chosen: readonly CandidateLine[],
  candidates: readonly CandidateLine[],
): CandidateLine[] {
  const years = claim.quantities.filter(isYear)
  if (
    years.length !== 1 ||
    chosen.some(({ quantities, setting }) => [...quantities, ...setting.quantities].some(isYear))
  )
    return []
  const dateline = candidates.find(
    ({ docId, n, text, quantities }) =>
      docId === chosen[0]?.docId &&
      n <= DATELINE.lastLine &&
      text.length <= DATELINE.maxChars &&
      quantities.some(isYear),
  )
  return dateline && years.every((year) => statedIn(dateline.quantities, year)) ? [dateline] : []
}
