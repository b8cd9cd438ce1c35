import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { TaskState } from '@a2a-js/sdk'
import { type AgentExecutor, ServerCallContext, type TaskStore } from '@a2a-js/sdk/server'
import type { ServeOptions } from '../../contract/agent'
import { PinciteError, reasonOf } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import type { Config } from '../base/config'
import { endExpiredSessions } from '../library/sessions'
import { isLoopback } from '../network/addresses'
import { unfinishedTasks } from '../store/agent-tasks'
import type { Db } from '../store/connection'
import { tryLock } from '../store/lock'
import { agentCard } from './card'
import { Notifier } from './notifier'
import { RequestHandler } from './request-handler'
import { routes } from './routes'
import { INTERRUPTED, statusUpdate } from './status'
import { taskOf, taskStore } from './task-store'
import { webhookStore } from './webhooks'

const EXPIRE_EVERY_MS = 60_000

type Needs = { db: Db; config: Pick<Config, 'home'> }

type Executor = AgentExecutor & { settled(): Promise<void> }

async function failUnfinished(db: Db, tasks: TaskStore, notifier: Notifier): Promise<void> {
  const context = new ServerCallContext()
  for (const task of unfinishedTasks(db).map(taskOf)) {
    const value = statusUpdate({ taskId: task.id, contextId: task.contextId }, TaskState.TASK_STATE_FAILED, INTERRUPTED)
    const failed = { ...task, status: value.status }
    await tasks.save(failed, context)
    await notifier.send({ payload: { $case: 'statusUpdate', value } }, context, failed)
  }
}

async function listen(server: Server, { host, port }: ServeOptions): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
    throw new PinciteError(
      'cannot_serve',
      isTaken ? notice('agent.portTaken', { port }) : notice('agent.cannotListen', { reason: reasonOf(error) }),
    )
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`
}

function expire(needs: Needs): void {
  try {
    endExpiredSessions(needs.db, needs.config.home)
  } catch {
    // The library is busy or full. The next round tries again.
  }
}

/** Runs the A2A server until the caller stops it. */
export async function serve(
  needs: Needs,
  options: ServeOptions,
  executor: Executor,
  { signal, emit }: Caller,
): Promise<void> {
  const { db, config } = needs
  const { token = null } = options
  if (!token && !(isLoopback(options.host) && isLoopback(new URL(options.url ?? 'http://localhost').hostname))) {
    throw new PinciteError('usage', notice('agent.needsToken'))
  }
  // With one server to a library, a task that is running at the start can only be left from a crash.
  const unlock = tryLock(join(config.home, 'agent.lock'))
  if (!unlock) throw new PinciteError('cannot_serve', notice('agent.servedAlready'))

  const notifier = new Notifier(db, config.home, options.webhookHosts)
  let onNewState: Caller['emit'] = () => {}
  const tasks = taskStore(db, options.sessionDays, (task) => onNewState({ type: 'task', task }))
  const handler = new RequestHandler(
    agentCard('', Boolean(token)),
    tasks,
    executor,
    undefined,
    webhookStore(db, options.webhookHosts),
    notifier,
  )
  const server = createServer(routes(db, config.home, options, handler, notifier))
  const timer = setInterval(() => expire(needs), EXPIRE_EVERY_MS)
  try {
    endExpiredSessions(needs.db, needs.config.home)
    await failUnfinished(db, tasks, notifier)
    const address = await listen(server, options)
    emit({ type: 'serving', url: options.url ?? address, token })
    onNewState = emit
    if (!signal.aborted) await once(signal, 'abort')
  } finally {
    clearInterval(timer)
    server.close()
    await executor.settled()
    server.closeAllConnections()
    await notifier.close()
    unlock()
  }
}
