import type { ChatModel } from '../models/chat-model'
import type { Plan } from './plan'
import { answerPrompt, TASKS } from './prompts'
import type { Turn } from './turn'
import { write } from './write'

export async function writeAnswer(turn: Turn, plan: Plan, model: ChatModel): Promise<string> {
  turn.emit({ type: 'step', step: 'answer', label: `Writing with ${model.name}` })
  // A small model is distracted by earlier turns unless the question needs them.
  const history = model.capable || plan.query.subject ? turn.history : []
  const ask = { question: turn.question, history, capable: model.capable }
  return write(turn, model, answerPrompt(ask, plan.given, TASKS.lookup(model.capable)), 'streamed')
}
