import { PinciteError } from '../../contract/errors'
import { deleteUncitedCopies } from '../library/removal'
import { resolveScope } from '../library/scope'
import type { Handlers } from '../services'
import * as chats from '../store/chats'
import { answerTurn, prepareToAnswer } from './answer-turn'
import { askInChat } from './ask-in-chat'

export const chatHandlers = {
  ask(services, input, caller) {
    const { text: question, history, mode, attachments, chat } = input
    if (chat !== undefined) return askInChat(services, chat, input, caller)
    const docIds = resolveScope(services.db, input)
    return answerTurn(services, { question, history, mode, attachments, docIds }, caller)
  },

  'ask.prepare': (services, { mode }, caller) => prepareToAnswer(services, mode, caller).then(() => null),

  'chats.list': ({ db }, { text }) => chats.listChats(db, text.trim()),

  'chats.rename'({ db }, { id, title }) {
    chats.renameChat(db, id, title)
    return null
  },

  'chats.setScope'({ db }, { id, docIds }) {
    chats.setChatScope(db, id, docIds.length > 0 ? docIds : null)
    return null
  },

  async 'chats.export'({ db }, { id, format, language }) {
    const chat = chats.getChat(db, id)
    if (!chat) throw new PinciteError('not_found', 'The chat has been deleted.')
    const { exportChat } = await import('../interchange/chat-export')
    return { title: chat.title, base64: Buffer.from(await exportChat(chat, format, language)).toString('base64') }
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
} satisfies Partial<Handlers>
