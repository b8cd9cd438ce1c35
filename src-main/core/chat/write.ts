import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { ChatMessage, ChatModel } from '../models/ports'
import type { Asking } from './asking'
import { answerTokens } from './budget'
import { withoutHints } from './draft'

export const isTooLong = (error: unknown) => error instanceof PinciteError && error.code === 'prompt_too_long'

/** One call of the model, counted into the answer’s usage. A stop keeps what was written so far. */
export async function write(
  asking: Asking,
  model: ChatModel,
  messages: ChatMessage[],
  shown: 'streamed' | 'silent',
  follow?: (text: string) => void,
): Promise<string> {
  const show = withoutHints((text) => asking.emit({ type: 'text', text }))
  function onText(text: string): void {
    show(text)
    follow?.(text)
  }
  const { text, usage, end } = await model.write(messages, {
    maxTokens: answerTokens(model),
    signal: asking.signal,
    onText: shown === 'streamed' ? onText : undefined,
  })
  asking.usage.promptTokens += usage.promptTokens
  asking.usage.outputTokens += usage.outputTokens
  if (end === 'stopped') asking.notices.push(notice('answer.stopped'))
  if (end === 'length') asking.notices.push(notice('answer.lengthLimit'))
  return text
}
