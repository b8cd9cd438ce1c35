import { type EvidenceLine, keyOf } from '../evidence/lines'
import type { Weigh } from '../search/rarity'
import { coverage, distinct, termSetOf } from '../text/language/match'
import { textWeight } from '../text/language/scripts'
import { endsLikeSentence } from '../text/language/sentences'
import { keywordsOf } from '../text/language/terms'

// Whole-document answers with no model: the lines that a reader would mark.

const SUMMARY_LINES = { each: 6, inAll: 12 }
const SUMMARY_WEIGHT = { least: 50, most: 400 }
/** Writers put the gist first. The last line counts this much less than the first. */
const LATE_PENALTY = 0.4
const LISTED = { leastCoverage: 0.45, shareOfBest: 0.75 }

function keyLinesOf(lines: readonly EvidenceLine[], wanted: number): EvidenceLine[] {
  const prose = lines.filter(({ kind, text }) => kind !== 'heading' && kind !== 'table' && endsLikeSentence(text))
  const sized = prose.filter(
    ({ text }) => textWeight(text) >= SUMMARY_WEIGHT.least && textWeight(text) <= SUMMARY_WEIGHT.most,
  )
  const anySize = prose.length > 0 ? prose : lines
  const pool = (sized.length >= wanted ? sized : anySize).map((line, i, all) => ({
    line,
    words: [...termSetOf(line.text).words].filter((word) => !/^\d/.test(word)),
    earliness: 1 - (LATE_PENALTY * i) / all.length,
  }))
  const value = new Map(
    [
      ...Map.groupBy(
        pool.flatMap(({ words }) => words),
        (word) => word,
      ),
    ].map(([word, uses]) => [word, Math.log(uses.length + 0.5)]),
  )
  const merit = ({ words, earliness }: (typeof pool)[number]) =>
    (earliness * words.reduce((sum, word) => sum + (value.get(word) ?? 0), 0)) / (words.length + 8)
  const chosen: EvidenceLine[] = []
  while (chosen.length < wanted && pool.length > 0) {
    const next = pool.reduce((best, entry) => (merit(entry) > merit(best) ? entry : best))
    pool.splice(pool.indexOf(next), 1)
    chosen.push(next.line)
    // What has been said once is worth less again.
    for (const word of next.words) value.set(word, (value.get(word) ?? 0) / 3)
  }
  return chosen.sort((a, b) => a.n - b.n)
}

/** The sentences that hold most of each document's recurring words, without repeating each other. */
export function keyLines(lines: readonly EvidenceLine[]): EvidenceLine[] {
  const documents = [...Map.groupBy(lines, ({ docId }) => docId).values()]
  const each = Math.min(SUMMARY_LINES.each, Math.ceil(SUMMARY_LINES.inAll / documents.length))
  return documents.flatMap((own) => keyLinesOf(own, each))
}

/** Every line that uses the topic's words, itself or in its heading or lead-in. */
export function matchingLines(lines: readonly EvidenceLine[], topic: string, weigh: Weigh): EvidenceLine[] {
  const textAt = new Map(lines.map((line) => [keyOf(line), line.text]))
  const analysed = lines
    .filter(({ kind }) => kind !== 'heading')
    .map((line) => {
      const setting = [
        line.section === line.title ? '' : line.section,
        ...line.needs.map((n) => textAt.get(keyOf({ ...line, n }))),
      ]
      return { line, terms: termSetOf(`${line.text}\n${setting.join('\n')}`) }
    })
  const all = distinct(keywordsOf(topic)).map(weigh)
  const used = all.filter((keyword) => analysed.some(({ terms }) => coverage([keyword], [terms, 1]) > 0))
  // A word that the document never uses picks out no line, but too many such words mean another subject.
  if (used.length < all.length / 2) return []
  const scored = analysed.map(({ line, terms }) => ({ line, covered: coverage(used, [terms, 1]) }))
  const best = scored.reduce((most, { covered }) => Math.max(most, covered), 0)
  return scored
    .filter(({ covered }) => covered >= Math.max(LISTED.leastCoverage, LISTED.shareOfBest * best))
    .map(({ line }) => line)
}
