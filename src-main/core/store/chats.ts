import type { Answer, Chat, ChatSummary, Turn } from '../../contract/answer'
import type { Problem } from '../../contract/errors'
import { type Db, type DocIds, sql, transaction } from './connection'
import { answerAsOfNow } from './current-names'
import { parseWithNotices } from './saved-notices'

const TITLE_CHARS = 80

type TurnRow = {
  id: number
  question: string
  attachments: string
  answer: string | null
  error: string | null
  replaces: number | null
}
type ChatRow = Omit<ChatSummary, 'isCheck'> & { isCheck: number }
type CitationRow = { n: number | null; span: string }

/** `retry` is a turn with no answer that this one stands in for, and `replaces` the first of those that it is to replace. */
type Asked = { question: string; attachments: readonly string[]; retry?: number; replaces?: number }

/** Saves the question before any work is done on it, and returns its turn. */
export function startTurn(db: Db, chat: string, { question, attachments, retry, replaces }: Asked): number {
  return transaction(db, () => {
    const title = [...question.replace(/\s+/g, ' ')].slice(0, TITLE_CHARS).join('')
    sql(db, 'INSERT INTO chats VALUES (?, ?, NULL, ?) ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at').run(
      chat,
      title,
      Date.now(),
    )
    sql(db, 'DELETE FROM turns WHERE chat = ? AND answer IS NULL AND id = ?').run(chat, retry ?? null)
    // An edit that failed is given up once the chat goes on: tried again, it would replace the new turns too.
    sql(db, 'DELETE FROM turns WHERE chat = ? AND replaces IS NOT NULL AND error IS NOT NULL').run(chat)
    sql(db, 'UPDATE turns SET replaces = NULL WHERE chat = ?').run(chat)
    const insert = sql(db, 'INSERT INTO turns (chat, question, attachments, replaces) VALUES (?, ?, ?, ?)')
    return Number(insert.run(chat, question, JSON.stringify(attachments), replaces ?? null).lastInsertRowid)
  })
}

export const deleteUnanswered = (db: Db, chat: string, turn: number) =>
  void sql(db, 'DELETE FROM turns WHERE chat = ? AND id = ? AND answer IS NULL').run(chat, turn)

export const setChatScope = (db: Db, chat: string, docIds: DocIds) =>
  void sql(db, 'UPDATE chats SET doc_ids = ? WHERE id = ?').run(docIds && JSON.stringify(docIds), chat)

/** `replaces` is the first of the earlier turns that this one makes void. */
export function finishTurn(db: Db, turn: number, { citations, nearest, ...answer }: Answer, replaces?: number): void {
  transaction(db, () => {
    const { changes } = sql(db, 'UPDATE turns SET answer = ?, replaces = NULL WHERE id = ?').run(
      JSON.stringify(answer),
      turn,
    )
    // The chat may have been deleted while the answer was being written.
    if (changes === 0) return
    sql(
      db,
      'DELETE FROM turns WHERE id >= @replaces AND id < @turn AND chat = (SELECT chat FROM turns WHERE id = @turn)',
    ).run({ turn, replaces: replaces ?? turn })
    const insert = sql(db, 'INSERT INTO citations VALUES (?, ?, ?, ?)')
    for (const citation of citations) insert.run(turn, citation.n, citation.docId, JSON.stringify(citation))
    for (const span of nearest) insert.run(turn, null, span.docId, JSON.stringify(span))
  })
}

export const failTurn = (db: Db, turn: number, error: Problem) =>
  void sql(db, 'UPDATE turns SET error = ? WHERE id = ?').run(JSON.stringify(error), turn)

function toTurn(db: Db, { id, question, attachments, answer, error, replaces }: TurnRow): Turn {
  const saved = sql<CitationRow>(db, 'SELECT n, span FROM citations WHERE turn = ? ORDER BY rowid').all(id)
  const citations = saved.filter(({ n }) => n !== null).map(({ span }) => JSON.parse(span))
  const nearest = saved.filter(({ n }) => n === null).map(({ span }) => JSON.parse(span))
  return {
    id,
    question,
    attachments: JSON.parse(attachments),
    answer: answer === null ? null : answerAsOfNow(db, { ...parseWithNotices(answer), citations, nearest }),
    error: error === null ? null : parseWithNotices(error),
    replaces,
  }
}

const SUMMARY = 'id, title, updated_at AS updatedAt, id IN (SELECT chat FROM drafts) AS isCheck'
const summaryOf = ({ id, title, updatedAt, isCheck }: ChatRow): ChatSummary => ({
  id,
  title,
  updatedAt,
  ...(isCheck ? { isCheck: true } : {}),
})

export function getChat(db: Db, id: string): Chat | null {
  const chat = sql<ChatRow & { docIds: string | null }>(
    db,
    `SELECT ${SUMMARY}, doc_ids AS docIds FROM chats WHERE id = ?`,
  ).get(id)
  if (!chat) return null
  const turns = sql<TurnRow>(
    db,
    'SELECT id, question, attachments, answer, error, replaces FROM turns WHERE chat = ? ORDER BY id',
  ).all(id)
  return {
    ...summaryOf(chat),
    docIds: chat.docIds === null ? null : JSON.parse(chat.docIds),
    turns: turns.map((row) => toTurn(db, row)),
  }
}

/** The chats whose title, questions or answers hold the text, the latest first. */
export const listChats = (db: Db, text: string) =>
  sql<ChatRow>(
    db,
    `SELECT ${SUMMARY} FROM chats
     WHERE @text = '' OR instr(lower(title), lower(@text))
       OR EXISTS (SELECT 1 FROM turns WHERE chat = chats.id AND instr(lower(question || ' ' || coalesce(answer ->> 'answer', '')), lower(@text)))
     ORDER BY updated_at DESC, rowid DESC`,
  )
    .all({ text })
    .map(summaryOf)

export const renameChat = (db: Db, id: string, title: string) =>
  void sql(db, 'UPDATE chats SET title = ? WHERE id = ?').run(title, id)

export const deleteChat = (db: Db, id: string) => void sql(db, 'DELETE FROM chats WHERE id = ?').run(id)

export const deleteChatsCiting = (db: Db, doc: string) =>
  void sql(db, 'DELETE FROM chats WHERE id IN (SELECT chat FROM turns JOIN citations ON turn = id WHERE doc = ?)').run(
    doc,
  )
