import { notice } from '../../contract/notice'
import { onlyArranges } from '../check/arranging'
import { checkerFor, checkTools } from '../check/checker'
import type { Judged } from '../evidence/cite'
import type { Asking } from './asking'
import type { Body } from './body'
import { isRefusal, parseDraft } from './draft'
import type { Plan } from './plan'

/** Gives each sentence that the model wrote its lines and its verdict. */
export async function checkDraft(asking: Asking, plan: Plan, written: string): Promise<Body> {
  asking.emit({ type: 'step', step: 'check', label: notice('step.checkingSentences') })
  const { blocks, sentences } = parseDraft(written, plan.given)
  const check = checkerFor(plan.given, plan.query.text, checkTools(asking.needs))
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
