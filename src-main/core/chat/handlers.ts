import type { Handlers } from '../base/calls'
import { deleteUncitedCopies } from '../library/removal'
import { resolveScope, resolveVersion } from '../library/scope'
import * as chats from '../store/chats'
import { asQuestion } from '../workers/right-of-way'
import { answerTurn, prepareToAnswer } from './answer-turn'
import { askInChat } from './ask-in-chat'
import type { AskNeeds } from './asking'

export const chatHandlers = {
  async 'compare.summary'(needs, { before, after, language }, { signal }) {
    const { summariseChanges } = await import('./summarise-changes')
    const ids: [string, string] = [resolveVersion(needs.db, before), resolveVersion(needs.db, after)]
    return asQuestion(needs.config.home, () => summariseChanges(needs, ids, language, signal))
  },

  ask(needs, input, caller) {
    const { text: question, history, mode, attachments, chat } = input
    if (chat !== undefined) return askInChat(needs, chat, input, caller)
    const docIds = resolveScope(needs.db, input)
    return answerTurn(needs, { question, history, mode, attachments, docIds }, caller)
  },

  'ask.prepare': (needs, { mode }, caller) => prepareToAnswer(needs, mode, caller).then(() => null),

  'chats.list': ({ db }, { text }) => chats.listChats(db, text.trim()),

  'chats.rename'({ db }, { id, title }) {
    chats.renameChat(db, id, title)
    return null
  },

  'chats.setScope'({ db }, { id, docIds }) {
    chats.setChatScope(db, id, docIds.length > 0 ? docIds : null)
    return null
  },

  'chats.get': ({ db }, { id }) => chats.getChat(db, id),
  'chats.discardTurn'({ db }, { id, turn }) {
    chats.deleteUnanswered(db, id, turn)
    return null
  },
  'chats.remove'({ db, config }, { id }) {
    chats.deleteChat(db, id)
    deleteUncitedCopies(db, config.home)
    return null
  },
} satisfies Handlers<AskNeeds>
