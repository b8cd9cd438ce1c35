import { timedText } from '../models/measure'
import type { ChatModel } from '../models/ports'
import { evidenceBudget } from './budget'
import type { Plan } from './plan'
import type { Trail } from './trail'

/** A shorter text is soon read by any model. */
const LEAST_LINES = 120
const WORTH_SEARCHING_AGAIN = 2

/** Times a model that has not answered before, so that its first budget is no guess. Null if there is no need. */
export async function timeModel(
  { asking, searched }: Plan,
  model: ChatModel,
): Promise<(Partial<Trail> & { isFaster: boolean }) | null> {
  const lineCount = searched.reduce((sum, document) => sum + document.lineCount, 0)
  if (!model.capable || model.isTimed || lineCount < LEAST_LINES) return null
  const assumed = evidenceBudget(model).tokens
  const { usage } = await model.write([{ role: 'user', content: timedText() }], {
    maxTokens: 1,
    signal: asking.signal,
  })
  return { usage, isFaster: evidenceBudget(model).tokens >= WORTH_SEARCHING_AGAIN * assumed }
}
