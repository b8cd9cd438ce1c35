import type { Answer, Chat, Message } from '../../contract/answer'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Input } from '../../contract/methods'
import { verbatim } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { resolveScope } from '../library/scope'
import * as chats from '../store/chats'
import type { Db, DocIds } from '../store/connection'
import { answerTurn } from './answer-turn'
import type { AskNeeds } from './asking'
import { exchangeOf } from './history'

const historyOf = (chat: Chat, before = Number.POSITIVE_INFINITY): Message[] =>
  chat.turns.flatMap(({ id, question, answer }) => (answer && id < before ? exchangeOf(question, answer) : []))

/** A chat keeps its scope until a request names another. An empty list of documents widens it to all. */
function scopeFor(db: Db, { docs, collection }: Input<'ask'>, chat: Chat | null): DocIds {
  return docs === undefined && collection === undefined
    ? (chat?.docIds ?? null)
    : resolveScope(db, { docs, collection })
}

/** Answers a question and saves it as a turn. The turns that it replaces stay until its answer is whole. */
export async function askInChat(needs: AskNeeds, chatId: string, input: Input<'ask'>, caller: Caller): Promise<Answer> {
  const { db } = needs
  const { text: question, mode, attachments, retry } = input
  const chat = chats.getChat(db, chatId)
  const replaces = input.replace ?? chat?.turns.find(({ id }) => id === retry)?.replaces ?? undefined
  const replaced = chat?.turns.find(({ id }) => id === replaces)
  const request = {
    question,
    history: chat ? historyOf(chat, replaces) : input.history,
    mode,
    attachments,
    docIds: scopeFor(db, input, chat),
    needsModel: Boolean(replaced?.answer?.model),
    onScope: (docIds: DocIds) => chats.setChatScope(db, chatId, docIds),
  }
  const attached = attachments.map((attachment) => ('path' in attachment ? attachment.path : attachment.name))
  const turn = chats.startTurn(db, chatId, { question, attachments: attached, retry, replaces })
  request.onScope(request.docIds)

  function leaveUnanswered(error: unknown): void {
    // A stopped Regenerate holds nothing that the user wrote.
    if (caller.signal.aborted && replaced?.question === question) chats.deleteUnanswered(db, chatId, turn)
    else chats.failTurn(db, turn, toProblem(error))
  }
  try {
    const answer = { chat: chatId, ...(await answerTurn(needs, request, caller)) }
    if (replaces !== undefined && answer.status === 'no_documents')
      throw new PinciteError('not_found', verbatim(answer.answer))
    if (replaces !== undefined && caller.signal.aborted) leaveUnanswered(caller.signal.reason)
    else chats.finishTurn(db, turn, answer, replaces)
    return answer
  } catch (error) {
    leaveUnanswered(error)
    throw error
  }
}
