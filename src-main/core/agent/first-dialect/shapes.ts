// A2A 0.1 on the wire, to and from the SDK's 1.0 types. Its client sends null for whatever is unset.
import { randomUUID } from 'node:crypto'
import {
  type Artifact,
  Message,
  type Part,
  Role,
  type StreamResponse,
  type Task,
  TaskPushNotificationConfig,
  type TaskStatus,
} from '@a2a-js/sdk'
import { z } from 'zod'
import { getTask, tasksCalled } from '../../store/agent-tasks'
import type { Db } from '../../store/connection'
import { MAX_ID_CHARS } from '../limits'
import { isRunning, stateName } from '../status'
import { taskOf } from '../task-store'

const STATES: Record<string, string> = { rejected: 'failed', 'auth-required': 'input-required', unspecified: 'unknown' }

const Id = z.string().min(1).max(MAX_ID_CHARS)
const Fields = z.record(z.string(), z.unknown())
const File = z.object({
  name: z.string().nullish(),
  mimeType: z.string().nullish(),
  bytes: z.string().nullish(),
  uri: z.string().nullish(),
})

const WirePart = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('file'), file: File }),
    z.object({ type: z.literal('data'), data: Fields }),
  ])
  .transform((part) => {
    if (part.type !== 'file') return part
    const { name, mimeType, bytes, uri } = part.file
    return { filename: name, mediaType: mimeType, ...(uri ? { url: uri } : { raw: bytes }) }
  })

export const Webhook = z
  .object({
    url: z.string(),
    token: z.string().nullish(),
    authentication: z.object({ schemes: z.array(z.string()), credentials: z.string().nullish() }).nullish(),
  })
  // A task has one webhook in 0.1, so each takes the place of the last.
  .transform(({ url, token, authentication }) =>
    TaskPushNotificationConfig.fromJSON({
      id: 'webhook',
      url,
      token,
      authentication: authentication && { scheme: authentication.schemes[0], credentials: authentication.credentials },
    }),
  )

export const TaskParams = z.object({ id: Id, historyLength: z.int().min(0).nullish() })

export const SendParams = TaskParams.extend({
  sessionId: Id.nullish(),
  message: z
    .object({ role: z.literal('user'), parts: z.array(WirePart), metadata: Fields.nullish() })
    .transform((message) => Message.fromJSON({ ...message, role: 'ROLE_USER', messageId: randomUUID() })),
  acceptedOutputModes: z.array(z.string()).nullish(),
  pushNotification: Webhook.nullish(),
})

const partToWire = ({ content }: Part) =>
  content?.$case === 'data' ? { type: 'data', data: content.value } : { type: 'text', text: content?.value }

const messageToWire = ({ role, parts }: Message) => ({
  role: role === Role.ROLE_USER ? 'user' : 'agent',
  parts: parts.map(partToWire),
})

const artifactToWire = ({ name, parts, metadata }: Artifact) => ({
  name,
  parts: parts.map(partToWire),
  metadata: metadata ?? {},
  index: 0,
  append: false,
  lastChunk: true,
})

function statusToWire(status?: TaskStatus) {
  const state = stateName(status?.state)
  return {
    state: STATES[state] ?? state,
    message: status?.message && messageToWire(status.message),
    timestamp: status?.timestamp,
  }
}

/** Each message sent under one 0.1 id is a task of its own here. Together, they make that id's history. */
export function taskToWire(db: Db, task: Task, historyLength?: number | null) {
  const id = getTask(db, task.id)?.alias ?? task.id
  const history = historyLength
    ? tasksCalled(db, id)
        .flatMap((row) => taskOf(row).history)
        .slice(-historyLength)
    : []
  return {
    id,
    sessionId: task.contextId,
    status: statusToWire(task.status),
    artifacts: task.artifacts.length > 0 ? task.artifacts.map(artifactToWire) : undefined,
    history: history.map(messageToWire),
  }
}

export const statusEvent = (id: string, status?: TaskStatus) => ({
  id,
  status: statusToWire(status),
  final: !isRunning(status?.state),
})

/** Null for the opening task, which 0.1 does not send. */
export function eventToWire(id: string, { payload }: StreamResponse) {
  if (payload?.$case === 'statusUpdate') return statusEvent(id, payload.value.status)
  return payload?.$case === 'artifactUpdate' && payload.value.artifact
    ? { id, artifact: artifactToWire(payload.value.artifact) }
    : null
}

export const webhookToWire = (id: string, { url, token, authentication }: TaskPushNotificationConfig) => ({
  id,
  pushNotificationConfig: {
    url,
    token: token || undefined,
    authentication: authentication && {
      schemes: [authentication.scheme].filter(Boolean),
      credentials: authentication.credentials || undefined,
    },
  },
})
