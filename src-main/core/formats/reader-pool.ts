import { type ChildProcess, fork } from 'node:child_process'
import { fromProblem, PinciteError } from '../../contract/errors'
import type { Document } from '../document/document'
import { READER_STALL_MS } from './limits'
import type { ReaderMessage } from './reader-process'
import type { OnPages, ReadRequest } from './reading'

const IDLE_MS = 10_000

/** Reads files in child processes, which are reused while there is work and let go when there is none. */
export class ReaderPool {
  readonly #script: string
  readonly #stallMs: number
  readonly #all = new Set<ChildProcess>()
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>()

  constructor(script: string, stallMs = READER_STALL_MS) {
    this.#script = script
    this.#stallMs = stallMs
  }

  read(request: ReadRequest, onPages: OnPages, signal: AbortSignal): Promise<Document> {
    signal.throwIfAborted()
    const child = this.#take()
    return new Promise<Document>((resolve, reject) => {
      const release = () => {
        clearTimeout(stall)
        signal.removeEventListener('abort', onAbort)
        child.off('message', onMessage).off('exit', onExit).off('error', onExit)
      }
      const abandon = (error: unknown) => {
        release()
        child.kill('SIGKILL')
        reject(error)
      }
      const onAbort = () => abandon(signal.reason)
      const onExit = () =>
        abandon(
          new PinciteError(
            'reader_failed',
            'The reader crashed on this file. It may be damaged, or need more memory than there is.',
          ),
        )
      const onMessage = (message: ReaderMessage) => {
        if (message.type === 'pages') {
          stall.refresh()
          return onPages(message.pagesDone, message.pageCount)
        }
        release()
        this.#rest(child)
        return message.type === 'document' ? resolve(message.document) : reject(fromProblem(message.error))
      }
      const stall = setTimeout(() => {
        abandon(new PinciteError('reader_failed', `Reading made no progress for ${this.#stallMs / 1000} seconds.`))
      }, this.#stallMs)
      signal.addEventListener('abort', onAbort)
      child.on('message', onMessage).on('exit', onExit).on('error', onExit).send(request)
    })
  }

  close(): void {
    for (const child of this.#all) child.kill('SIGKILL')
  }

  #take(): ChildProcess {
    const [rested] = this.#idle.keys()
    if (rested) {
      this.#wake(rested)
      return rested
    }
    const child = fork(this.#script, {
      // Under Electron, `process.execPath` is the app itself.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    const forget = () => {
      this.#all.delete(child)
      this.#wake(child)
    }
    this.#all.add(child)
    return child.on('exit', forget).on('error', forget)
  }

  #rest(child: ChildProcess): void {
    const retire = () => {
      this.#wake(child)
      child.kill()
    }
    this.#idle.set(child, setTimeout(retire, IDLE_MS).unref())
  }

  #wake(child: ChildProcess): void {
    clearTimeout(this.#idle.get(child))
    this.#idle.delete(child)
  }
}
