import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { type UtilityProcess, utilityProcess } from 'electron'
import { notice } from '../contract/notice'
import type { FromCore, ToCore } from '../contract/wire'
import { PULSE_MS, type Pulse, Silence } from './pulse'

const CLOSE_WAIT_MS = 3000

type Reply = (message: FromCore) => void

/** `child.kill()` only asks, and a process that hangs may not listen. */
function kill({ pid }: UtilityProcess): void {
  try {
    if (pid) process.kill(pid, 'SIGKILL')
  } catch {
    // It has just ended by itself.
  }
}

/** Runs the core in a utility process. If that dies or hangs, its calls are answered and the next call starts another. */
export class CoreHost {
  readonly #script: string
  readonly #broadcast: Reply
  readonly #log: (entry: string) => void
  readonly #pending = new Map<string, Reply>()
  #child: UtilityProcess | null = null
  #silence = new Silence()

  constructor(script: string, broadcast: Reply, log: (entry: string) => void) {
    this.#log = log
    this.#script = script
    this.#broadcast = broadcast
    this.#child = this.#start()
  }

  send(message: ToCore, reply: Reply): void {
    if (message.type === 'call') this.#pending.set(message.id, reply)
    else this.#silence.hurry()
    this.#child ??= this.#start()
    this.#child.postMessage(message)
  }

  /** Lets the core save a stopped answer and close the library, but does not wait for one that hangs. */
  async close(): Promise<void> {
    const child = this.#child
    if (!child) return
    child.postMessage({ type: 'close' })
    await Promise.race([once(child, 'exit'), sleep(CLOSE_WAIT_MS)])
    kill(child)
  }

  #start(): UtilityProcess {
    const child = utilityProcess.fork(this.#script, [], {
      serviceName: 'Pincite core',
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
    })
    this.#silence = new Silence()
    const watch = setInterval(() => {
      if (!this.#silence.isTooLong()) return
      this.#log('the core was silent for too long')
      kill(child)
    }, PULSE_MS)
    child.on('message', (message: FromCore | Pulse) => {
      if (message.type === 'pulse') return this.#silence.heard(message)
      if (message.type === 'broadcast') return this.#broadcast(message)
      this.#pending.get(message.id)?.(message)
      if (message.type !== 'event') this.#pending.delete(message.id)
    })
    child.on('exit', (status) => {
      if (status !== 0) this.#log(`the core ended with status ${status}`)
      clearInterval(watch)
      this.#child = null
      const error = {
        code: 'core_stopped',
        message: notice('request.coreStopped'),
      } as const
      for (const [id, reply] of this.#pending) reply({ type: 'error', id, error })
      this.#pending.clear()
    })
    return child
  }
}
