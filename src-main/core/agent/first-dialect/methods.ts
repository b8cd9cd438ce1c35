import { randomUUID } from 'node:crypto'
import { SendMessageConfiguration, type SendMessageRequest, type StreamResponse, type Task } from '@a2a-js/sdk'
import { RequestMalformedError, TaskNotFoundError } from '@a2a-js/sdk/errors'
import { type A2ARequestHandler, ServerCallContext } from '@a2a-js/sdk/server'
import { z } from 'zod'
import { tasksCalled, webhooksOf } from '../../store/agent-tasks'
import type { Db } from '../../store/connection'
import type { Notifier } from '../notifier'
import { isRunning } from '../status'
import { ALIAS, taskOf } from '../task-store'
import { configOf } from '../webhooks'
import { eventToWire, SendParams, statusEvent, TaskParams, taskToWire, Webhook, webhookToWire } from './shapes'

export type FirstDialectMethod = (params: unknown) => Promise<object> | AsyncGenerator<object>

function parsed<T>(schema: z.ZodType<T>, params: unknown): T {
  const result = schema.safeParse(params)
  if (result.success) return result.data
  throw new RequestMalformedError(z.prettifyError(result.error))
}

const contextFor = (id: string) => new ServerCallContext({ requestedVersion: '0.1', state: new Map([[ALIAS, id]]) })

async function* events(id: string, stream: AsyncIterable<StreamResponse>): AsyncGenerator<object> {
  for await (const item of stream) {
    const event = eventToWire(id, item)
    if (event) yield event
  }
}

/** The methods of A2A 0.1, on the same handler and tasks as the later dialects. */
export function firstDialectMethods(
  db: Db,
  handler: A2ARequestHandler,
  notifier: Notifier,
): Map<string, FirstDialectMethod> {
  function latest(id: string): Task {
    const row = tasksCalled(db, id).at(-1)
    if (!row) throw new TaskNotFoundError(`Task not found: ${id}`)
    return taskOf(row)
  }

  async function requestOf({
    id,
    sessionId,
    message,
    acceptedOutputModes,
    pushNotification,
  }: z.infer<typeof SendParams>): Promise<SendMessageRequest> {
    if (pushNotification) await notifier.challenge(pushNotification.url)
    const earlier = tasksCalled(db, id).at(-1)
    if (earlier && sessionId && earlier.session !== sessionId)
      throw new RequestMalformedError(`The task ${id} belongs to another session.`)
    const webhook = pushNotification ?? (earlier && webhooksOf(db, earlier.id).map(configOf)[0])
    return {
      tenant: '',
      message: { ...message, contextId: sessionId ?? earlier?.session ?? randomUUID() },
      configuration: {
        ...SendMessageConfiguration.fromJSON({ acceptedOutputModes }),
        taskPushNotificationConfig: webhook,
      },
      metadata: undefined,
    }
  }

  const methods: Record<string, FirstDialectMethod> = {
    async 'tasks/send'(params) {
      const send = parsed(SendParams, params)
      const task = (await handler.sendMessage(await requestOf(send), contextFor(send.id))) as Task
      return taskToWire(db, task, send.historyLength)
    },

    async *'tasks/sendSubscribe'(params) {
      const send = parsed(SendParams, params)
      yield* events(send.id, handler.sendMessageStream(await requestOf(send), contextFor(send.id)))
    },

    async 'tasks/get'(params) {
      const { id, historyLength } = parsed(TaskParams, params)
      return taskToWire(db, latest(id), historyLength)
    },

    async 'tasks/cancel'(params) {
      const { id } = parsed(TaskParams, params)
      const cancel = (task: Task) =>
        handler.cancelTask({ id: task.id, tenant: '', metadata: undefined }, contextFor(id))
      const last = latest(id)
      const task = await cancel(last)
      for (const earlier of tasksCalled(db, id)
        .map(taskOf)
        .filter(({ status }) => isRunning(status?.state)))
        await cancel(earlier)
      return taskToWire(db, task)
    },

    async *'tasks/resubscribe'(params) {
      const { id } = parsed(TaskParams, params)
      const task = latest(id)
      if (isRunning(task.status?.state))
        yield* events(id, handler.resubscribe({ id: task.id, tenant: '' }, contextFor(id)))
      else yield statusEvent(id, task.status)
    },

    async 'tasks/pushNotification/set'(params) {
      const { id, pushNotificationConfig } = parsed(TaskParams.extend({ pushNotificationConfig: Webhook }), params)
      const taskId = latest(id).id
      await notifier.challenge(pushNotificationConfig.url)
      return webhookToWire(
        id,
        await handler.createTaskPushNotificationConfig({ ...pushNotificationConfig, taskId }, contextFor(id)),
      )
    },

    async 'tasks/pushNotification/get'(params) {
      const { id } = parsed(TaskParams, params)
      const [webhook] = webhooksOf(db, latest(id).id)
      if (!webhook) throw new TaskNotFoundError(`The task ${id} has no webhook.`)
      return webhookToWire(id, configOf(webhook))
    },
  }
  return new Map(Object.entries(methods))
}
