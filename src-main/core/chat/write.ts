import { PinciteError } from '../../contract/errors'
import type { ChatModel } from '../models/chat-model'
import type { ChatMessage } from '../models/ollama-chat'
import { answerTokens } from './budget'
import { withoutHints } from './draft'
import type { Turn } from './turn'

export const isTooLong = (error: unknown) => error instanceof PinciteError && error.code === 'prompt_too_long'

/** One call of the model, counted into the turn. A stop keeps what was written so far. */
export async function write(
  turn: Turn,
  model: ChatModel,
  messages: ChatMessage[],
  shown: 'streamed' | 'silent',
): Promise<string> {
  const onText = shown === 'streamed' ? withoutHints((text) => turn.emit({ type: 'text', text })) : undefined
  const { text, usage, end } = await model.write(messages, {
    maxTokens: answerTokens(model),
    signal: turn.signal,
    onText,
  })
  turn.usage.promptTokens += usage.promptTokens
  turn.usage.outputTokens += usage.outputTokens
  if (end === 'stopped') turn.notices.push('Stopped before the answer was complete.')
  if (end === 'length') turn.notices.push('The model reached its length limit, so the answer may be incomplete.')
  return text
}
