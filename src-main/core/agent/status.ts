import { randomUUID } from 'node:crypto'
import { type Message, TaskState, TaskStatus, type TaskStatusUpdateEvent, taskStateToJSON } from '@a2a-js/sdk'

export type TaskIds = { taskId: string; contextId: string }

export const INTERRUPTED = 'Pincite stopped before this task was done. Send the message again.'

/** `TASK_STATE_INPUT_REQUIRED` is `input-required`, as the earlier dialects spell it. */
export const stateName = (state = TaskState.TASK_STATE_UNSPECIFIED) =>
  taskStateToJSON(state).replace('TASK_STATE_', '').replace('_', '-').toLowerCase()

export const isRunning = (state?: TaskState) =>
  state === TaskState.TASK_STATE_SUBMITTED || state === TaskState.TASK_STATE_WORKING

export const isProgress = ({ metadata }: Message) => metadata?.progress === true

export function statusUpdate(ids: TaskIds, state: TaskState, text?: string): TaskStatusUpdateEvent {
  const metadata = isRunning(state) ? { progress: true } : undefined
  const message = text
    ? { ...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }], metadata }
    : undefined
  return {
    ...ids,
    status: TaskStatus.fromJSON({ state, message, timestamp: new Date().toISOString() }),
    metadata: undefined,
  }
}
