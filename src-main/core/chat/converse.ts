import type { Answer } from '../../contract/answer'
import { plainly } from './body'
import { parseDraft } from './draft'
import { conversationPrompt } from './prompts'
import { reply, setPhrase } from './reply'
import type { Turn } from './turn'
import { write } from './write'

const ASKS_FOR_RECAP = /ask|sa(?:y|id)|discuss|talk|question|chat|conversation|answer|问|说|聊|讨论/i

/** A plain reply to a greeting or a question about the chat. It rests on no document, so it cites none. */
export async function converse(turn: Turn): Promise<Answer> {
  const { model } = turn.mode === 'quote' ? { model: null } : await turn.services.models.chat()
  // A small model would invent what the documents say, even in a greeting.
  if (model?.capable) {
    const prompt = conversationPrompt({ question: turn.question, history: turn.history, capable: true })
    const { blocks, sentences } = parseDraft(await write(turn, model, prompt, 'streamed'), [])
    const judged = sentences.map(({ hints: _hints, ...sentence }) => ({
      ...sentence,
      support: 'unchecked' as const,
      lines: [],
    }))
    if (judged.length > 0) return reply(turn, { blocks, judged }, { mode: 'passages', model: model.name })
  }
  const asked = turn.history.filter(({ role }) => role === 'user').map(({ content }) => `“${content}”`)
  const isRecap = asked.length > 0 && ASKS_FOR_RECAP.test(turn.question)
  return reply(
    turn,
    plainly(
      isRecap ? `${setPhrase('recap', turn.question)}${asked.join(', ')}` : setPhrase('introduction', turn.question),
    ),
  )
}
