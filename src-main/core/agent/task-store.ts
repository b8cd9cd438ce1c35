import { type ListTasksRequest, type ListTasksResponse, Task } from '@a2a-js/sdk'
import { RequestMalformedError } from '@a2a-js/sdk/errors'
import type { ServerCallContext, TaskStore } from '@a2a-js/sdk/server'
import { Dialect, type TaskSummary } from '../../contract/agent'
import { keepSessionUntil } from '../store/agent-sessions'
import { countTasks, getTask, listTasks, saveTask, type TaskRow } from '../store/agent-tasks'
import { type Db, transaction } from '../store/connection'
import { textOf } from './message'
import { isProgress, stateName } from './status'

const DAY_MS = 86_400_000
const QUESTION_CHARS = 200
/** Under this key, a call's context holds the id that a 0.1 client gave its task. */
export const ALIAS = 'alias'

export const dialectOf = ({ requestedVersion }: ServerCallContext) => Dialect.catch('1.0').parse(requestedVersion)
export const taskOf = ({ task }: TaskRow) => Task.fromJSON(JSON.parse(task))

function cursorOf(pageToken: string): Pick<TaskRow, 'updatedAt' | 'id'> {
  if (!pageToken) return { updatedAt: Number.MAX_SAFE_INTEGER, id: '' }
  const [, time, id] = /^(\d{1,15})_(.+)$/.exec(pageToken) ?? []
  if (!id) throw new RequestMalformedError('The page token is not one that this agent gave.')
  return { updatedAt: Number(time), id }
}

/** Keeps tasks in the library. Saving one also keeps its session alive. */
export function taskStore(db: Db, sessionDays: number, onNewState: (task: TaskSummary) => void): TaskStore {
  return {
    async save(task, context) {
      const known = getTask(db, task.id)
      const history = task.history.filter((message) => !isProgress(message))
      const summary = {
        id: task.id,
        session: task.contextId,
        dialect: known?.dialect ?? dialectOf(context),
        question: textOf(history[0]).slice(0, QUESTION_CHARS).toWellFormed(),
        state: stateName(task.status?.state),
        updatedAt: Date.parse(task.status?.timestamp ?? '') || Date.now(),
      }
      const alias = (context.state.get(ALIAS) as string | undefined) ?? null
      transaction(db, () => {
        keepSessionUntil(db, task.contextId, Math.round(Date.now() + sessionDays * DAY_MS))
        saveTask(db, { ...summary, alias, task: JSON.stringify(Task.toJSON({ ...task, history })) })
      })
      if (known?.state !== summary.state) onNewState(summary)
    },

    async load(id) {
      const row = getTask(db, id)
      return row && taskOf(row)
    },

    async list({
      contextId,
      status,
      statusTimestampAfter,
      pageSize = 50,
      pageToken,
      includeArtifacts,
    }: ListTasksRequest): Promise<ListTasksResponse> {
      const filter = {
        session: contextId || null,
        state: status ? stateName(status) : null,
        since: statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0,
      }
      const rows = listTasks(db, filter, cursorOf(pageToken), pageSize + 1)
      const last = rows.length > pageSize ? rows[pageSize - 1] : undefined
      return {
        tasks: rows.slice(0, pageSize).map((row) => ({ ...taskOf(row), ...(!includeArtifacts && { artifacts: [] }) })),
        nextPageToken: last ? `${last.updatedAt}_${last.id}` : '',
        pageSize,
        totalSize: countTasks(db, filter),
      }
    },
  }
}
