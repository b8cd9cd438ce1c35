import type { Checked } from '../../contract/answer'
import { finishTurn, setChatScope, startTurn } from './chats'
import { type Db, type DocIds, sql, transaction } from './connection'

type Draft = { chat: string; title: string; docIds: DocIds; original: Buffer | null }

/** A check is saved as a chat of one turn, and so is listed, backed up and purged as chats are. */
export function saveCheck(db: Db, { chat, title, docIds, original }: Draft, checked: Checked): void {
  transaction(db, () => {
    finishTurn(db, startTurn(db, chat, { question: title, attachments: [] }), {
      ...checked,
      status: 'answered',
      answer: checked.sentences.map(({ text }) => text).join('\n'),
      mode: 'whole',
      model: null,
      usage: { promptTokens: 0, outputTokens: 0 },
      nearest: [],
      coverage: null,
    })
    setChatScope(db, chat, docIds)
    sql(db, 'INSERT INTO drafts VALUES (?, ?)').run(chat, original)
  })
}

export const originalOf = (db: Db, chat: string) =>
  sql<{ original: Buffer | null }>(db, 'SELECT original FROM drafts WHERE chat = ?').get(chat)?.original ?? null
