import { type Bert, WINDOW_TOKENS } from './onnx'

const QUESTION_TOKENS = 128

/** How well each text answers the question, as a logit: above 0 it more likely does than not. English only. */
export type Reranker = (question: string, texts: readonly string[], signal: AbortSignal) => Promise<number[]>

export const rerankerOver =
  (bert: Bert): Reranker =>
  async (question, texts, signal) => {
    const asked = bert.tokenize(question).slice(0, QUESTION_TOKENS)
    const scores: number[] = []
    for (const text of texts) {
      signal.throwIfAborted()
      const [logit = 0] = await bert.run(asked, bert.tokenize(text).slice(0, WINDOW_TOKENS - asked.length - 3))
      scores.push(logit)
    }
    return scores
  }
