import type { Dialect, TaskSummary } from '../../contract/agent'
import { type Db, sql } from './connection'

/** `task` is the A2A 1.0 JSON of the task, whichever dialect made it. */
export type TaskRow = TaskSummary & { alias: string | null; task: string }
export type WebhookRow = { task: string; id: string; dialect: Dialect; config: string }
type Filter = { session: string | null; state: string | null; since: number }

const SUMMARY = 'id, session, dialect, question, state, updated_at AS updatedAt'
const TASKS = `SELECT ${SUMMARY}, alias, task FROM agent_tasks`
const FILTER =
  '(@session IS NULL OR session = @session) AND (@state IS NULL OR state = @state) AND updated_at >= @since'

export const saveTask = (db: Db, row: TaskRow) =>
  void sql(
    db,
    `INSERT INTO agent_tasks VALUES (@id, @session, @dialect, @alias, @question, @state, @updatedAt, @task)
     ON CONFLICT DO UPDATE SET state = @state, updated_at = @updatedAt, task = @task`,
  ).run(row)

export const getTask = (db: Db, id: string) => sql<TaskRow>(db, `${TASKS} WHERE id = ?`).get(id)

/** Oldest first. */
export const tasksCalled = (db: Db, alias: string) =>
  sql<TaskRow>(db, `${TASKS} WHERE alias = ? ORDER BY rowid`).all(alias)

export const unfinishedTasks = (db: Db) => sql<TaskRow>(db, `${TASKS} WHERE state IN ('submitted', 'working')`).all()

/** Newest first, from after the given task. */
export const listTasks = (db: Db, filter: Filter, after: Pick<TaskRow, 'updatedAt' | 'id'>, limit: number) =>
  sql<TaskRow>(
    db,
    `${TASKS} WHERE ${FILTER} AND (updated_at, id) < (@updatedAt, @id) ORDER BY updated_at DESC, id DESC LIMIT @limit`,
  ).all({ ...filter, ...after, limit })

export const countTasks = (db: Db, filter: Filter) =>
  sql<number>(db, `SELECT count(*) FROM agent_tasks WHERE ${FILTER}`).pluck().get(filter) ?? 0

export const recentTasks = (db: Db, limit: number) =>
  sql<TaskSummary>(db, `SELECT ${SUMMARY} FROM agent_tasks ORDER BY updated_at DESC LIMIT ?`).all(limit)

export const saveWebhook = (db: Db, row: WebhookRow) =>
  void sql(db, 'INSERT OR REPLACE INTO webhooks VALUES (@task, @id, @dialect, @config)').run(row)

export const webhooksOf = (db: Db, task: string) =>
  sql<WebhookRow>(db, 'SELECT task, id, dialect, config FROM webhooks WHERE task = ? ORDER BY rowid').all(task)

export const deleteWebhook = (db: Db, task: string, id: string) =>
  void sql(db, 'DELETE FROM webhooks WHERE task = ? AND id = ?').run(task, id)
