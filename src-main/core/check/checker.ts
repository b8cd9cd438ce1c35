import type { Support } from '../../contract/answer'
import { type EvidenceLine, keyOf } from '../evidence/lines'
import { type Similarity, similarityOf } from '../models/similarity'
import type { SearchNeeds } from '../search/needs'
import { rarityIn, type Weigh } from '../search/rarity'
import { judgeAcrossLanguages } from './across-languages'
import { documentNamer, piecesByDocument } from './by-document'
import { type CandidateLine, candidatesOf } from './candidates'
import { claimOf, withoutEstablished } from './claim'
import { selectLines } from './select-lines'
import { judge, NO_SOURCE, type Verdict } from './verdict'

/** How many of the latest cited lines a computed figure may draw on. */
const EARLIER_LINES = 4

export type CheckTools = { weigh: Weigh; similarity: Similarity | null }
export type CheckSentence = (text: string, hints?: readonly EvidenceLine[]) => Promise<Verdict>

const WEAKEST_FIRST: Support[] = ['unsupported', 'partial', 'unchecked', 'supported']

function weakest(verdicts: readonly Verdict[]): Verdict {
  const [worst = NO_SOURCE] = verdicts.toSorted(
    (a, b) => WEAKEST_FIRST.indexOf(a.support) - WEAKEST_FIRST.indexOf(b.support),
  )
  return { ...worst, lines: verdicts.flatMap(({ lines }) => lines) }
}

export const checkTools = ({ db, encoders }: Pick<SearchNeeds, 'db' | 'encoders'>): CheckTools => ({
  weigh: rarityIn(db),
  similarity: similarityOf(encoders),
})

/** Checks the sentences of one text, in order, against these lines. */
export function checkerFor(
  sources: readonly (EvidenceLine & { relevance?: number })[],
  question: string,
  tools: CheckTools,
): CheckSentence {
  const all = candidatesOf(sources)
  const namedIn = documentNamer(all)
  let earlier: CandidateLine[] = []

  async function check(text: string, hints: readonly EvidenceLine[]): Promise<Verdict> {
    const claim = claimOf(text, question, tools.weigh)
    // "Yes." and "Here is a summary:" assert nothing that a line could hold.
    if (claim.keywords.length + claim.quantities.length === 0) return { support: 'unchecked', lines: [] }
    const named = namedIn(text)
    const candidates = named.length > 0 ? all.filter(({ docId }) => named.includes(docId)) : all
    const keys = new Set(hints.map(keyOf))
    const hinted = new Set(candidates.filter((line) => keys.has(keyOf(line))))
    const chosen = selectLines(claim, candidates, hinted)
    const verdict = judge(withoutEstablished(claim, chosen, candidates), chosen, earlier)
    const foreign = candidates.filter((line) => line.language !== claim.language)
    const isSettled = verdict.support === 'supported' || verdict.lines.some((line) => line.language === claim.language)
    const restsOnForeign =
      foreign.length * 2 > candidates.length || foreign.some((line) => hinted.has(line) || line.relevance === 1)
    return isSettled || !restsOnForeign
      ? verdict
      : judgeAcrossLanguages(claim, foreign, hinted, earlier, tools.similarity)
  }

  return async (text, hints = []) => {
    const verdicts: Verdict[] = []
    for (const piece of piecesByDocument(text, namedIn)) verdicts.push(await check(piece, hints))
    const verdict = weakest(verdicts)
    earlier = [...new Set([...verdict.lines, ...earlier])].slice(0, EARLIER_LINES)
    return verdict
  }
}
