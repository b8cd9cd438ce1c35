import type { Message } from '../../contract/answer'
import { type Db, sql } from './connection'

/** Starts the session if it is new. */
export const keepSessionUntil = (db: Db, id: string, expiresAt: number) =>
  void sql(
    db,
    `INSERT INTO agent_sessions VALUES (@id, '[]', @expiresAt) ON CONFLICT DO UPDATE SET expires_at = @expiresAt`,
  ).run({ id, expiresAt })

export const sessionHistory = (db: Db, id: string): Message[] =>
  JSON.parse(sql<string>(db, 'SELECT history FROM agent_sessions WHERE id = ?').pluck().get(id) ?? '[]')

export const setSessionHistory = (db: Db, id: string, history: readonly Message[]) =>
  void sql(db, 'UPDATE agent_sessions SET history = ? WHERE id = ?').run(JSON.stringify(history), id)

export const recordUpload = (db: Db, session: string, doc: string) =>
  void sql(db, 'INSERT OR IGNORE INTO uploads VALUES (?, ?)').run(doc, session)

export const uploadsOf = (db: Db, session: string) =>
  sql<string>(db, 'SELECT doc FROM uploads WHERE session = ? ORDER BY rowid').pluck().all(session)

export const isUpload = (db: Db, doc: string) => sql(db, 'SELECT 1 FROM uploads WHERE doc = ?').get(doc) !== undefined

export const recordQuote = (db: Db, session: string, doc: string) =>
  void sql(db, 'INSERT OR IGNORE INTO session_quotes SELECT id, ? FROM agent_sessions WHERE id = ?').run(doc, session)

export const sessionsQuoting = (db: Db, doc: string) =>
  sql<string>(db, 'SELECT session FROM session_quotes WHERE doc = ?').pluck().all(doc)

export const expiredSessions = (db: Db, now: number) =>
  sql<string>(db, 'SELECT id FROM agent_sessions WHERE expires_at <= ?').pluck().all(now)

export function deleteSession(db: Db, id: string): void {
  sql(db, 'DELETE FROM documents WHERE id IN (SELECT doc FROM uploads WHERE session = ?)').run(id)
  sql(db, 'DELETE FROM agent_sessions WHERE id = ?').run(id)
}
