// The real server stack with the behaviour that the A2A conformance kits order through a message's id.
// Any other message goes to the real workflow.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Artifact, Message, TaskState } from '@a2a-js/sdk'
import { AgentEvent } from '@a2a-js/sdk/server'
import { ServeOptions } from '../../src-main/contract/agent'
import { Answerer } from '../../src-main/core/agent/answerer'
import { serve } from '../../src-main/core/agent/serve'
import { statusUpdate } from '../../src-main/core/agent/status'
import { configFrom } from '../../src-main/core/base/config'
import { createServices } from '../../src-main/core/services'

const FILE = { raw: btoa('output'), filename: 'output.txt', mediaType: 'text/plain' }
/** By the start of a message's id; the last match wins. `parts` are an artifact's chunks. */
const SCRIPTS = {
  'tck-complete-task': { note: 'Hello from TCK' },
  'tck-artifact-text': { parts: [{ text: 'Generated text content' }] },
  'tck-artifact-file': { parts: [FILE] },
  'tck-artifact-file-url': { parts: [{ ...FILE, raw: undefined, url: 'https://example.com/output.txt' }] },
  'tck-artifact-data': { parts: [{ data: { key: 'value', count: 42 } }] },
  'tck-message-response': { reply: 'Direct message response' },
  'tck-input-required': { end: TaskState.TASK_STATE_INPUT_REQUIRED },
  'tck-reject-task': { end: TaskState.TASK_STATE_REJECTED, note: 'rejected' },
  'tck-stream-001': { parts: [{ text: 'Stream hello from TCK' }] },
  'tck-stream-002': {},
  'tck-stream-003': { parts: [{ text: 'Stream task lifecycle' }] },
  'tck-stream-ordering-001': { parts: [{ text: 'Ordered output' }] },
  'tck-stream-artifact-text': { parts: [{ text: 'Streamed text content' }] },
  'tck-stream-artifact-file': { parts: [FILE] },
  'tck-stream-artifact-chunked': { parts: [{ text: 'chunk-1 ' }, { text: 'chunk-2' }] },
  'test-resubscribe-message-id': { waitMs: 4000 },
  // The 0.3 kit cancels or continues these after a blocking send, which is possible only if they pause.
  ...Object.fromEntries(
    [
      'mapping-test-',
      'cancel-test-',
      'text-',
      'continuation-',
      'test-history-',
      'test-contextid-',
      'test-message-id-',
    ].map((start) => [start, { end: TaskState.TASK_STATE_INPUT_REQUIRED }]),
  ),
}

const { signal } = new AbortController()
const { services } = createServices(configFrom(process.env), () => {})
const real = new Answerer(services, [], signal)
const scripted = new Map()

const executor = {
  settled: () => real.settled(),
  async cancelTask(taskId, bus) {
    if (!scripted.has(taskId)) return real.cancelTask(taskId)
    bus.publish(AgentEvent.statusUpdate(statusUpdate(scripted.get(taskId), TaskState.TASK_STATE_CANCELED)))
  },
  async execute(request, bus) {
    const { taskId, contextId, userMessage } = request
    const prefix = Object.keys(SCRIPTS).findLast((start) => userMessage.messageId.startsWith(start))
    if (!prefix) return real.execute(request, bus)
    const { reply, parts = [], note, waitMs = 0, end = TaskState.TASK_STATE_COMPLETED } = SCRIPTS[prefix]
    if (reply)
      return bus.publish(
        AgentEvent.message(
          Message.fromJSON({ messageId: randomUUID(), contextId, role: 'ROLE_AGENT', parts: [{ text: reply }] }),
        ),
      )
    const ids = { taskId, contextId }
    scripted.set(taskId, ids)
    const working = statusUpdate(ids, TaskState.TASK_STATE_WORKING)
    bus.publish(AgentEvent.task({ id: taskId, contextId, status: working.status, history: [], artifacts: [] }))
    bus.publish(AgentEvent.statusUpdate(working))
    await sleep(waitMs)
    for (const [i, part] of parts.entries()) {
      const artifact = Artifact.fromJSON({ artifactId: taskId, parts: [part] })
      bus.publish(AgentEvent.artifactUpdate({ ...ids, artifact, append: i > 0, lastChunk: i === parts.length - 1 }))
    }
    bus.publish(AgentEvent.statusUpdate(statusUpdate(ids, end, note)))
  },
}

const options = ServeOptions.parse({ port: Number(process.argv[2]), token: null, webhookHosts: ['example.com'] })
await serve(services, options, executor, { signal, emit() {} })
