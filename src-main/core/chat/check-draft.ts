import { onlyArranges } from '../check/arranging'
import { checkerFor, checkTools } from '../check/checker'
import type { Judged } from '../check/cite'
import type { Body } from './body'
import { isRefusal, parseDraft } from './draft'
import type { Plan } from './plan'
import type { Turn } from './turn'

/** Gives each sentence that the model wrote its lines and its verdict. */
export async function checkDraft(turn: Turn, plan: Plan, written: string): Promise<Body> {
  turn.emit({ type: 'step', step: 'check', label: 'Checking each sentence' })
  const { blocks, sentences } = parseDraft(written, plan.given)
  const check = checkerFor(plan.given, plan.query.text, checkTools(turn.services))
  const judged: Judged[] = []
  for (const block of blocks) {
    for (const [i, draft] of sentences.slice(block.first - 1, block.last).entries()) {
      const { hints, ...sentence } = draft
      const isExempt =
        (hints.length === 0 && onlyArranges(block, block.first + i, sentence.text)) || isRefusal(sentence.text)
      judged.push({
        ...sentence,
        ...(isExempt ? { support: 'unchecked', lines: [] } : await check(sentence.text, hints)),
      })
    }
  }
  return { blocks, judged }
}
