import type { LineSignals } from './line-signals'
import { LINE_WEIGHTS } from './line-weights'

/**
 * Which models read the lines, and what kind of text they are. Each has weights of its own.
 * `english`: the English reranker. `within` and `across`: a multilingual one, in one language or between two.
 * `vectors`: a multilingual embedder alone, between two. `words` and `unspaced`: no model.
 * In a `Short` text, nearly any question finds its words. `Rules` are contracts and the like, which answer in other words than they are asked.
 */
export type Reading =
  'english' | 'englishRules' | 'within' | 'withinShort' | 'across' | 'vectors' | 'words' | 'wordsRules' | 'unspaced'

type Weights = Partial<LineSignals>
export type LineWeights = Record<Reading, { score: Weights; confidence: Weights; bias: number }>

const weighed = (weights: Weights, signals: LineSignals) =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * signals[name as keyof LineSignals], 0)

/** Log odds: a line that scores 1 more than another is about e times as likely to be the answer. */
export const lineScore = (reading: Reading, signals: LineSignals) => weighed(LINE_WEIGHTS[reading].score, signals)

/** Above 0, the line is worth giving as an answer. */
export const lineConfidence = (reading: Reading, signals: LineSignals) =>
  LINE_WEIGHTS[reading].bias + weighed(LINE_WEIGHTS[reading].confidence, signals)
