// How the signs that a line answers a question are weighed. The weights are those of logistic fits, rounded;
// docs/benchmarks.md says on what.

/** Shares are of the question's keywords, weighted by rarity. */
export type LineSignals = {
  /** The fused search score of its passage. */
  fused: number
  inPassage: number
  /** The share that the line holds and the document's title does not. */
  beyondTitle: number
  /** The further share that the line before it holds. */
  inPrevious: number
  /** The unweighted share of the question's terms. In Chinese these are character pairs, which reward word order. */
  sharedTerms: number
  /** Whether the line has a number or a date. Null unless the question asks for one. */
  offersNumber: boolean | null
  isInput: boolean
  isPointedAt: boolean
  /** From the English reranker, or from a multilingual one within a language or across two. */
  logits?: { line: number; passage: number; reach: 'english' | 'within' | 'across' }
  /** From a multilingual embedder, when the line is not in the question's language. */
  cosine?: number
}

export function lineScore(s: LineSignals): number {
  const place = 2 * Number(s.isInput) + Number(s.isPointedAt)
  const number = Number(s.offersNumber)
  if (s.logits?.reach === 'within') {
    const words = 2.9 * s.beyondTitle + 2.5 * s.inPrevious
    return place + 0.3 * s.logits.line + 0.24 * s.logits.passage + 2.4 * s.fused + words + number
  }
  if (s.logits)
    return place + 0.35 * s.logits.line + 0.4 * s.logits.passage + 2 * s.fused + 1.5 * s.beyondTitle + 0.6 * number
  if (s.cosine !== undefined) return place + 12 * s.cosine + 4 * s.fused + 4 * s.beyondTitle + number
  return (
    place + 6 * s.beyondTitle + 2.5 * s.inPrevious + 3.5 * s.sharedTerms + 5 * s.fused + 3 * s.inPassage + 2 * number
  )
}

/** Set a little on the side of answering: a quotation that misses is plain to see, and a wrong "not found" is not. */
export function lineConfidence(s: LineSignals): number {
  const pointed = 2 * Number(s.isInput || s.isPointedAt)
  // Two languages share no words, so their absence says nothing.
  if (s.logits?.reach === 'across') return pointed + 0.7 * s.logits.line + 0.2 * s.logits.passage + 1
  if (s.logits?.reach === 'within')
    return pointed + 0.24 * s.logits.line + 0.22 * s.logits.passage + 2.8 * s.beyondTitle + 3 * s.inPassage - 1.25
  const place = pointed - 1.5 * Number(s.offersNumber === false)
  if (s.logits)
    return place + 0.2 * s.logits.passage + 0.28 * s.logits.line + 6 * s.beyondTitle + 4 * s.inPrevious - 1.7
  if (s.cosine !== undefined) return place + 12 * (s.cosine - 0.4) + 4 * s.beyondTitle
  return place + 7 * s.inPassage + 6 * s.sharedTerms + s.inPrevious - 5.2
}
