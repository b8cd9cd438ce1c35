import type { Chat, Message } from '../../contract/answer'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Input } from '../../contract/methods'
import { resolveScope } from '../library/scope'
import type { Handlers } from '../services'
import * as chats from '../store/chats'
import type { Db, DocIds } from '../store/connection'
import { answerTurn, prepareToAnswer } from './answer-turn'
import { exchangeOf } from './history'

const historyOf = (chat: Chat, before = Number.POSITIVE_INFINITY): Message[] =>
  chat.turns.flatMap(({ id, question, answer }) => (answer && id < before ? exchangeOf(question, answer) : []))

/** A chat keeps its scope until a request names another. An empty list of documents widens it to all. */
function scopeFor(db: Db, { docs, collection }: Input<'ask'>, chat: Chat | null): DocIds {
  return docs === undefined && collection === undefined
    ? (chat?.docIds ?? null)
    : resolveScope(db, { docs, collection })
}

export const chatHandlers = {
  async ask(services, input, caller) {
    const { db } = services
    const { text, mode, attachments, chat: chatId } = input
    const chat = chatId === undefined ? null : chats.getChat(db, chatId)
    const request = {
      question: text,
      history: chat ? historyOf(chat, input.replace) : input.history,
      mode,
      attachments,
      docIds: scopeFor(db, input, chat),
    }
    if (chatId === undefined) return answerTurn(services, request, caller)

    const attached = attachments.map((attachment) => ('path' in attachment ? attachment.path : attachment.name))
    const turnId = chats.startTurn(db, chatId, text, attached, input.retry)
    const onScope = (docIds: DocIds) => chats.setChatScope(db, chatId, docIds)
    onScope(request.docIds)
    try {
      const answer = { chat: chatId, ...(await answerTurn(services, { ...request, onScope }, caller)) }
      chats.finishTurn(db, turnId, answer, input.replace)
      return answer
    } catch (error) {
      chats.failTurn(db, turnId, toProblem(error))
      throw error
    }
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
  'chats.remove'({ db }, { id }) {
    chats.deleteChat(db, id)
    return null
  },
} satisfies Partial<Handlers>
