import type { Answer } from '../../contract/answer'
import { notice } from '../../contract/notice'
import { plainly } from './body'
import { parseDraft } from './draft'
import { conversationPrompt } from './prompts'
import { inWords, reply } from './reply'
import { noting } from './trail'
import type { Request } from './understand'
import { write } from './write'

const ASKS_FOR_RECAP = /ask|sa(?:y|id)|discuss|talk|question|chat|conversation|answer|问|说|聊|讨论/i

/** A plain reply to a greeting or a question about the chat. It rests on no document, so it cites none. */
export async function converse(request: Request): Promise<Answer> {
  const { asking, model } = request
  // A small model would invent what the documents say, even in a greeting.
  if (model?.capable) {
    const { move, trail } = await write(asking, model, conversationPrompt(request), { follow() {} })
    const { blocks, sentences } = parseDraft(move.kind === 'answer' ? move.draft : '', [])
    const judged = sentences.map(({ hints: _hints, ...sentence }) => ({
      ...sentence,
      support: 'unchecked' as const,
      lines: [],
    }))
    if (judged.length > 0)
      return reply(noting(request, trail), { blocks, judged }, { mode: 'passages', model: model.name })
  }
  const asked = asking.history.filter(({ role }) => role === 'user').map(({ content }) => `“${content}”`)
  const isRecap = asked.length > 0 && ASKS_FOR_RECAP.test(asking.question)
  const phrase = isRecap ? notice('reply.recap', { questions: asked.join(', ') }) : notice('reply.introduction')
  return reply(request, plainly(inWords(asking, phrase)))
}
