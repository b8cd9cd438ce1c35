import { notice } from '../../contract/notice'
import type { ChatModel } from '../models/ports'
import type { Asking } from './asking'
import { DraftCheck } from './check-draft'
import type { Plan } from './plan'
import { type Ask, answerPrompt, TASKS } from './prompts'
import { readWhole } from './read-whole'
import { isTooLong, write } from './write'

/** The model's raw text, the plan as it was carried out, and the check that has been following the text. */
export type Written = { plan: Plan; written: string; check?: DraftCheck }

async function writeFromPassages(asking: Asking, plan: Plan, model: ChatModel, ask: Ask): Promise<Written> {
  const check = new DraftCheck(asking, plan)
  const task = TASKS[plan.intent](model.capable)
  try {
    return {
      plan,
      check,
      written: await write(asking, model, answerPrompt(ask, plan.given, task), 'streamed', check.follow),
    }
  } catch (error) {
    if (!isTooLong(error) || plan.given.length < 2) throw error
    const kept = new Set(plan.given.toSorted((a, b) => b.relevance - a.relevance).slice(0, plan.given.length >> 1))
    asking.leftOut.push(notice('answer.linesDidNotFit', { count: plan.given.length - kept.size }))
    return writeFromPassages(asking, { ...plan, given: plan.given.filter((line) => kept.has(line)) }, model, ask)
  }
}

// A small model is distracted by earlier turns unless the question needs them.
const askOf = (asking: Asking, plan: Plan, { capable }: ChatModel): Ask => ({
  question: asking.question,
  history: capable || plan.query.subject ? asking.history : [],
  capable,
})

export function writeAnswer(asking: Asking, plan: Plan, model: ChatModel): Promise<Written> {
  asking.emit({ type: 'step', step: 'answer', label: notice('step.writing', { model: model.name }) })
  return (plan.reading === 'whole' ? readWhole : writeFromPassages)(asking, plan, model, askOf(asking, plan, model))
}

/** A second draft. It is not streamed, so that it does not run on from the first. */
export function rewriteAnswer(asking: Asking, plan: Plan, model: ChatModel): Promise<string> {
  asking.emit({ type: 'step', step: 'answer', label: notice('step.rewriting') })
  return write(asking, model, answerPrompt(askOf(asking, plan, model), plan.given, TASKS.again()), 'silent')
}
