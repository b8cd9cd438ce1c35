import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { ChatMessage, ChatModel } from '../models/ports'
import type { Asking } from './asking'
import { answerTokens, type Length } from './budget'
import { withoutHints } from './draft'
import { draftSoFar, type Layout, type Move, moveOf } from './moves'
import type { Trail } from './trail'

/** A model that has written the same stretch this often is going round in circles. */
const LOOP = { chars: 80, times: 3 }
const UNFINISHED = /(?<=[.!?] |[。！？\n])(?:(?![.!?] )[^。！？\n]){0,300}$/

export const isTooLong = (error: unknown) => error instanceof PinciteError && error.code === 'prompt_too_long'

export type Prompt = { messages: ChatMessage[]; schema?: object; length: Length; layout: Layout }
/** `follow` is given all of the draft so far. Without it, nothing is shown while the model writes. */
type Options = { follow?: (draft: string) => void }

function isLooping(written: string): boolean {
  const words = written.replace(/\[[L\d, ]*\]/g, '')
  return words.length >= LOOP.times * LOOP.chars && words.split(words.slice(-LOOP.chars)).length > LOOP.times
}

/** One call of the model. A stop keeps what was written so far. */
export async function write(
  { signal, emit }: Asking,
  model: ChatModel,
  { messages, schema, length, layout }: Prompt,
  { follow }: Options = {},
): Promise<{ move: Move; trail: Partial<Trail> }> {
  const show = withoutHints((text) => emit({ type: 'text', text }))
  const loop = new AbortController()
  let written = ''
  let shown = ''
  function onText(text: string): void {
    written += text
    if (isLooping(written)) loop.abort()
    const draft = follow ? draftSoFar(written, layout) : ''
    if (draft === shown || !draft.startsWith(shown)) return
    show(draft.slice(shown.length))
    shown = draft
    follow?.(draft)
  }
  const options = {
    maxTokens: answerTokens(model, length),
    signal: AbortSignal.any([signal, loop.signal]),
    onText,
    schema,
  }
  const { text, usage, end } = await model.write(messages, options)
  const endings = {
    done: [],
    length: [notice('answer.lengthLimit')],
    stopped: [notice(signal.aborted ? 'answer.stopped' : 'answer.repeated')],
  }
  return {
    move: moveOf(loop.signal.aborted ? text.replace(UNFINISHED, '') : text, layout),
    trail: { usage, notices: endings[end] },
  }
}
