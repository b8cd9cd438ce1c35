import type { Answer } from '../../contract/answer'
import type { Asking } from './asking'
import { plainly } from './body'
import { parseDraft } from './draft'
import { conversationPrompt } from './prompts'
import { reply, setPhrase } from './reply'
import { write } from './write'

const ASKS_FOR_RECAP = /ask|sa(?:y|id)|discuss|talk|question|chat|conversation|answer|问|说|聊|讨论/i

/** A plain reply to a greeting or a question about the chat. It rests on no document, so it cites none. */
export async function converse(asking: Asking): Promise<Answer> {
  const { model } = asking.mode === 'quote' ? { model: null } : await asking.needs.writers.chosen()
  // A small model would invent what the documents say, even in a greeting.
  if (model?.capable) {
    const prompt = conversationPrompt({ question: asking.question, history: asking.history, capable: true })
    const { blocks, sentences } = parseDraft(await write(asking, model, prompt, 'streamed'), [])
    const judged = sentences.map(({ hints: _hints, ...sentence }) => ({
      ...sentence,
      support: 'unchecked' as const,
      lines: [],
    }))
    if (judged.length > 0) return reply(asking, { blocks, judged }, { mode: 'passages', model: model.name })
  }
  const asked = asking.history.filter(({ role }) => role === 'user').map(({ content }) => `“${content}”`)
  const isRecap = asked.length > 0 && ASKS_FOR_RECAP.test(asking.question)
  return reply(
    asking,
    plainly(
      isRecap
        ? `${setPhrase('recap', asking.question)}${asked.join(', ')}`
        : setPhrase('introduction', asking.question),
    ),
  )
}
