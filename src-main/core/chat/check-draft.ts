import type { Block } from '../../contract/document'
import { checkerFor } from '../check/checker'
import type { Judged } from '../check/cite'
import { checkTools } from '../check/tools'
import { quantitiesOf } from '../language/quantities'
import { type DraftSentence, isRefusal, parseDraft } from './draft'
import type { Plan } from './plan'
import type { Body } from './reply'
import type { Turn } from './turn'

/** Headings, column names and lead-ins arrange an answer, and assert nothing unless they hold a figure. */
function onlyArranges(block: Block, sentence: DraftSentence, n: number): boolean {
  if (block.kind === 'table' && block.hasHeader && n === block.first) return true
  const isLabel = block.kind === 'heading' || (n === block.last && /[:：]$/.test(sentence.text))
  return (
    isLabel &&
    sentence.hints.length === 0 &&
    !quantitiesOf(sentence.text).some(({ isDoubtful, text }) => !isDoubtful && /\d/.test(text))
  )
}

/** Gives each sentence that the model wrote its lines and its verdict. */
export async function checkDraft(turn: Turn, plan: Plan, written: string): Promise<Body> {
  turn.emit({ type: 'step', step: 'check', label: 'Checking each sentence' })
  const { blocks, sentences } = parseDraft(written, plan.given)
  const check = checkerFor(plan.given, plan.query.text, checkTools(turn.services))
  const judged: Judged[] = []
  for (const block of blocks) {
    for (const [i, draft] of sentences.slice(block.first - 1, block.last).entries()) {
      const { hints, ...sentence } = draft
      const isExempt = onlyArranges(block, draft, block.first + i) || isRefusal(sentence.text)
      judged.push({
        ...sentence,
        ...(isExempt ? { support: 'unchecked', lines: [] } : await check(sentence.text, hints)),
      })
    }
  }
  return { blocks, judged }
}
