import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { TaskState } from '@a2a-js/sdk'
import { AgentEvent, type AgentExecutor, type ExecutionEventBus, type RequestContext } from '@a2a-js/sdk/server'
import pLimit from 'p-limit'
import { reasonOf } from '../../contract/errors'
import type { CallEvent } from '../../contract/events'
import { inEnglish } from '../../contract/words'
import { log, traceOf } from '../base/log'
import type { AskNeeds } from '../chat/asking'
import type { Indexer } from '../ingest/indexer'
import { artifactOf } from './artifact'
import { MAX_OPEN_TASKS, MAX_WAITING_BYTES, TURNS_AT_ONCE } from './limits'
import { sizeOf } from './message'
import { inquiryIn } from './request-handler'
import { answerInSession } from './session-turn'
import { INTERRUPTED, statusUpdate } from './status'

const PROGRESS_EVERY_MS = 1000

export type AgentNeeds = AskNeeds & { indexer: Indexer }

/** Reports each step of the workflow, and its counts at intervals. */
function progressOf(report: (text: string) => void): (event: CallEvent) => void {
  let reported = 0
  return (event) => {
    if (event.type === 'step') report(inEnglish(event.label))
    else if (Date.now() - reported < PROGRESS_EVERY_MS) return
    else if (event.type === 'progress') report(`${inEnglish(event.label)}: ${event.done} of ${event.total}`)
    else if (event.type === 'reading' && event.pageCount)
      report(`${event.path}: page ${event.pagesDone} of ${event.pageCount}`)
    else return
    reported = Date.now()
  }
}

/** Runs each task as a turn of its session: in order within a session, and a few sessions at a time. */
export class Answerer implements AgentExecutor {
  readonly #needs: AgentNeeds
  readonly #collections: readonly string[]
  readonly #stopping: AbortSignal
  readonly #limit = pLimit(TURNS_AT_ONCE)
  readonly #lastTurns = new Map<string, Promise<unknown>>()
  readonly #open = new Map<string, { bytes: number; cancel(): void }>()

  constructor(needs: AgentNeeds, collections: readonly string[], stopping: AbortSignal) {
    this.#needs = needs
    this.#collections = collections
    this.#stopping = stopping
  }

  async execute({ taskId, contextId, userMessage, context }: RequestContext, bus: ExecutionEventBus): Promise<void> {
    const ids = { taskId, contextId }
    const { status } = statusUpdate(ids, TaskState.TASK_STATE_SUBMITTED)
    bus.publish(
      AgentEvent.task({ id: taskId, contextId, status, history: [userMessage], artifacts: [], metadata: undefined }),
    )
    const cancelling = new AbortController()
    const report = (state: TaskState, text?: string) => {
      if (!cancelling.signal.aborted) bus.publish(AgentEvent.statusUpdate(statusUpdate(ids, state, text)))
    }
    const inquiry = inquiryIn(context)
    const bytes = sizeOf(inquiry.files)
    if (!this.#hasRoomFor(bytes))
      return report(TaskState.TASK_STATE_REJECTED, 'Too many tasks are waiting. Try again later.')
    const cancel = () => {
      report(TaskState.TASK_STATE_CANCELED)
      cancelling.abort()
    }
    this.#open.set(taskId, { bytes, cancel })

    const signal = AbortSignal.any([cancelling.signal, this.#stopping])
    const emit = progressOf((text) => report(TaskState.TASK_STATE_WORKING, text))
    try {
      const answer = await this.#inTurn(contextId, () => {
        signal.throwIfAborted()
        report(TaskState.TASK_STATE_WORKING)
        return answerInSession(this.#needs, contextId, this.#collections, inquiry, { signal, emit })
      })
      const artifact = artifactOf(this.#needs.db, answer, inquiry.accepts)
      bus.publish(AgentEvent.artifactUpdate({ ...ids, artifact, append: false, lastChunk: true, metadata: undefined }))
      report(TaskState.TASK_STATE_COMPLETED, inEnglish(answer.notices).join(' '))
    } catch (error) {
      log(this.#needs.config.home, `an agent's task failed: ${traceOf(error)}`)
      report(TaskState.TASK_STATE_FAILED, this.#stopping.aborted ? INTERRUPTED : inEnglish(reasonOf(error)))
    } finally {
      this.#open.delete(taskId)
      if (bytes > 0) this.#fillVectors()
    }
  }

  async cancelTask(taskId: string): Promise<void> {
    this.#open.get(taskId)?.cancel()
  }

  /** Resolves when no turn is running, and the last events are saved. */
  async settled(): Promise<void> {
    await Promise.all(this.#lastTurns.values())
    await yieldToEvents()
  }

  #hasRoomFor(bytes: number): boolean {
    const waiting = [...this.#open.values()].reduce((sum, task) => sum + task.bytes, bytes)
    return this.#open.size < MAX_OPEN_TASKS && waiting <= MAX_WAITING_BYTES
  }

  #inTurn<T>(session: string, work: () => Promise<T>): Promise<T> {
    // The first yield lets the SDK save the task, which starts the session that its files belong to.
    const result = (this.#lastTurns.get(session) ?? yieldToEvents()).then(() => this.#limit(work))
    const ended: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#lastTurns.get(session) === ended && this.#lastTurns.delete(session))
    this.#lastTurns.set(session, ended)
    return result
  }

  /** Keywords serve meanwhile, and an embedder that fails is named in the next answer. */
  #fillVectors(): void {
    this.#needs.indexer.fill({ signal: this.#stopping, emit() {} }).catch(() => {})
  }
}
