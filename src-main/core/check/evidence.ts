import type { Similarity } from '../models/similarity'
import { squeeze } from '../text/language/fold'
import { coverage, presence, type TermSet } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import { statedIn } from './figures/compare'
import { gistOf } from './gist'
import { selectLines } from './select-lines'

const NEAREST = 4
const PREVIOUS_LINE_CREDIT = 0.8
/** What each sign that a line is the one is worth, beside its share of the words or its cosine. */
const BONUS = { hinted: 0.1, relevance: 0.1, words: 0.8, figure: 0.15, name: 0.05, length: 0.12 }
/** One line is plainly about the same thing as a sentence if it has this share of its words, or this cosine. */
const CLOSE = { share: 0.6, cosine: 0.75 }
const ONE_FACT = { words: 5, lines: 4 }
/** A heading or a scrap is near many sentences, and says none of them. */
const LEAST_CHARS = 12

export type Pool = {
  candidates: readonly CandidateLine[]
  likely: readonly CandidateLine[]
  /** The lines that the model named for the sentence. */
  hinted: ReadonlySet<CandidateLine>
  relevance: ReadonlyMap<CandidateLine, number>
  /** The lines of the sentence before, which a computed figure may draw on. */
  earlier: readonly CandidateLine[]
}

export type Evidence = Pool & {
  /** The fewest lines that account for the sentence's words, the most telling first. */
  chosen: CandidateLine[]
  /** The lines that are nearest in meaning. */
  nearest: { line: CandidateLine; cosine: number }[]
  gist: Claim
  /** How near in meaning each line that was compared is to the claim, and to its gist. */
  cosines: ReadonlyMap<CandidateLine, { whole: number; gist: number }>
  isClose: boolean
}

const termsAround = (lines: readonly CandidateLine[]) =>
  lines.flatMap((line): [TermSet, number][] => [
    [line.terms, 1],
    [line.setting.terms, 1],
    [line.previous, PREVIOUS_LINE_CREDIT],
  ])

/** The share of the claim's words, weighed by rarity, that a reader of these lines meets. */
export const shareIn = (claim: Claim, lines: readonly CandidateLine[]) =>
  coverage(claim.keywords, ...termsAround(lines))

export function namesMissing({ names }: Claim, lines: readonly CandidateLine[]): string[] {
  const around = termsAround(lines)
  return names.filter((name) => keywordsOf(name).some((word) => !around.some(([terms]) => presence(word, terms) > 0)))
}

/** Words that are met here and there do not add up to a statement. One fact stands in one place, and one sentence's in one document. */
function belongingTogether(claim: Claim, lines: readonly CandidateLine[], hinted: Pool['hinted']): CandidateLine[] {
  const [first] = lines
  const reach = claim.keywords.length <= ONE_FACT.words ? ONE_FACT.lines : Number.POSITIVE_INFINITY
  const addsFigure = (line: CandidateLine) =>
    claim.quantities.some(
      (figure) =>
        statedIn(line.quantities, figure, line.scale) && !statedIn(first?.quantities ?? [], figure, first?.scale),
    )
  return lines.filter(
    (line) =>
      hinted.has(line) || addsFigure(line) || (line.docId === first?.docId && Math.abs(line.n - first.n) <= reach),
  )
}

/** Finds a sentence's lines by its words and by its meaning, so that a paraphrase reaches the judge too. */
export async function evidenceFor(claim: Claim, pool: Pool, similarity: Similarity | null): Promise<Evidence> {
  const bonusOf = (line: CandidateLine) =>
    BONUS.hinted * Number(pool.hinted.has(line)) + BONUS.relevance * (pool.relevance.get(line) ?? 0)
  const byWords = belongingTogether(claim, selectLines(claim, pool.candidates, pool.hinted, bonusOf), pool.hinted)
  const compared = [...new Set([...byWords, ...pool.hinted, ...pool.likely])].filter(
    (line) => byWords.includes(line) || line.cells || (line.kind !== 'heading' && line.text.length >= LEAST_CHARS),
  )
  const gist = gistOf(claim, pool.candidates)
  const texts = compared.map(({ text }) => text)
  const toWhole = (await similarity?.(claim.text, texts)) ?? []
  const toGist = (await similarity?.(gist.text, texts)) ?? []
  const cosines = new Map(compared.map((line, i) => [line, { whole: toWhole[i] ?? 0, gist: toGist[i] ?? 0 }]))
  // Across languages, figures and Latin names are all that is left of the words.
  const survivorsIn = (line: CandidateLine) =>
    BONUS.figure * claim.quantities.filter((figure) => statedIn(line.quantities, figure, line.scale)).length +
    BONUS.name * claim.names.filter((name) => squeeze(line.text).includes(squeeze(name))).length
  const nearest = Array.from(cosines, ([line, { whole, gist: apart }]) => {
    const words =
      line.language === claim.language
        ? (BONUS.words * (shareIn(claim, [line]) + shareIn(gist, [line]))) / 2
        : survivorsIn(line)
    const signs = (whole + apart) / 2 + words + bonusOf(line)
    // The vector of a long line blurs what it says.
    return {
      line,
      cosine: whole,
      signs,
      merit: signs + (toWhole.length > 0 ? BONUS.length * Math.log(line.text.length) : 0),
    }
  })
    .filter(({ line, signs }) => signs > 0 && (toWhole.length > 0 || line.language !== claim.language))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, NEAREST)
  const [first] = nearest
  const isForeign = first && first.line.language !== claim.language && shareIn(claim, byWords) < CLOSE.share
  const chosen = first && (isForeign || byWords.length === 0) ? [first.line] : byWords
  const main = chosen.slice(0, 1)
  // "A week" belongs to its figure.
  const periods: string[] = claim.quantities.flatMap((figure) => figure.periods)
  const words = claim.keywords.filter(({ text }) => !periods.includes(text))
  const isClose =
    shareIn({ ...claim, keywords: words }, main) >= CLOSE.share ||
    (first?.line === main[0] && (first?.cosine ?? 0) >= CLOSE.cosine)
  return { ...pool, chosen, nearest, gist, cosines, isClose }
}
