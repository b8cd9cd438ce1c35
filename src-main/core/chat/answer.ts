import type { ChatModel } from '../models/chat-model'
import type { Plan } from './plan'
import { type Ask, answerPrompt, TASKS } from './prompts'
import { readWhole } from './read-whole'
import type { Turn } from './turn'
import { isTooLong, write } from './write'

async function writeFromPassages(
  turn: Turn,
  plan: Plan,
  model: ChatModel,
  ask: Ask,
): Promise<{ plan: Plan; written: string }> {
  const task = TASKS[plan.intent](model.capable)
  try {
    return { plan, written: await write(turn, model, answerPrompt(ask, plan.given, task), 'streamed') }
  } catch (error) {
    if (!isTooLong(error) || plan.given.length < 2) throw error
    const kept = new Set(plan.given.toSorted((a, b) => b.relevance - a.relevance).slice(0, plan.given.length >> 1))
    turn.leftOut.push(`${plan.given.length - kept.size} less relevant lines did not fit the model's window.`)
    return writeFromPassages(turn, { ...plan, given: plan.given.filter((line) => kept.has(line)) }, model, ask)
  }
}

// A small model is distracted by earlier turns unless the question needs them.
const askOf = (turn: Turn, plan: Plan, { capable }: ChatModel): Ask => ({
  question: turn.question,
  history: capable || plan.query.subject ? turn.history : [],
  capable,
})

/** The model's raw text, and the plan as it was carried out. */
export function writeAnswer(turn: Turn, plan: Plan, model: ChatModel): Promise<{ plan: Plan; written: string }> {
  turn.emit({ type: 'step', step: 'answer', label: `Writing with ${model.name}` })
  return (plan.reading === 'whole' ? readWhole : writeFromPassages)(turn, plan, model, askOf(turn, plan, model))
}

/** A second draft. It is not streamed, so that it does not run on from the first. */
export function rewriteAnswer(turn: Turn, plan: Plan, model: ChatModel): Promise<string> {
  turn.emit({ type: 'step', step: 'answer', label: 'Writing again, closer to the source' })
  return write(turn, model, answerPrompt(askOf(turn, plan, model), plan.given, TASKS.again()), 'silent')
}
