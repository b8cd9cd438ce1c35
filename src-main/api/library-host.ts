import { fork } from 'node:child_process'
import { join } from 'node:path'
import { callingInEnglish, type EnglishCall } from '../contract/english-call'
import { verbatim } from '../contract/notice'
import { createClient, type FromCore } from '../contract/wire'
import { packageRoot } from '../core/base/config'
import { nodeProgram } from '../core/base/node-program'

const CLOSED = {
  code: 'core_stopped',
  message: verbatim('The library has been closed, or its process has died.'),
} as const

/**
 * Runs the core in a process of its own. There it can have a newer Node than the program has, and its guard against
 * network connections leaves the program's own alone.
 */
export function startLibrary(env: NodeJS.ProcessEnv): { call: EnglishCall; close(): Promise<void> } {
  const child = fork(join(packageRoot(), 'out', 'cli', 'library-process.js'), {
    execPath: nodeProgram(),
    execArgv: [],
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const pending = new Set<string>()

  /** A library that is left open does not keep the program running. */
  function holdProgram(isHeld: boolean): void {
    for (const handle of [child, child.channel]) isHeld ? handle?.ref() : handle?.unref()
  }

  const { call, receive } = createClient((message) => {
    if (!child.connected) return receive({ type: 'error', id: message.id, error: CLOSED })
    if (message.type === 'call') pending.add(message.id)
    holdProgram(pending.size > 0)
    child.send(message, () => {})
  })
  child.on('message', (message: FromCore) => {
    if (message.type !== 'event' && message.type !== 'broadcast') pending.delete(message.id)
    holdProgram(pending.size > 0)
    receive(message)
  })
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve)).then(() => {
    for (const id of pending) receive({ type: 'error', id, error: CLOSED })
  })

  function close(): Promise<void> {
    holdProgram(true)
    if (child.connected) child.disconnect()
    return ended
  }
  return { call: callingInEnglish(call), close }
}
