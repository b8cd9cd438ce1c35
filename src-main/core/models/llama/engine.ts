import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import pLimit from 'p-limit'
import { fromProblem, PinciteError, reasonOf } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Config } from '../../base/config'
import { log } from '../../base/log'
import type { FromEngine, TaskName, Tasks } from './messages'

/** In spells of patience: for a model to load from a slow disk, and for a stopped task to reach the end of its batch. */
const SPELLS = { silent: 15, stopping: 1 }

type Options = { signal: AbortSignal; onText?: (text: string) => void; readingMs?: number }
type Settings = Pick<Config, 'home' | 'engineScript' | 'engineProgram' | 'usesGpu' | 'patienceMs' | 'idleMs'>

const failure = (code: 'model.engineCrashed' | 'model.engineSilent') => new PinciteError('model_failed', notice(code))

const whenAborted = (signal: AbortSignal, until: AbortSignal) =>
  new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason), { signal: until }))

/** llama.cpp, in a process of its own. Ending that is the one sure way to stop it, and to get its memory back. */
export class LlamaEngine {
  readonly #config: Settings
  readonly #inTurn = pLimit(1)
  #child: ChildProcess | null = null
  #idle: NodeJS.Timeout | undefined
  #mayUseGpu: boolean
  #isOnGpu = false

  constructor(config: Settings) {
    this.#config = config
    this.#mayUseGpu = config.usesGpu
  }

  /** Tasks take turns. A stop is answered at once, while the engine still winds down. */
  async run<T extends TaskName>(task: T, input: Tasks[T]['input'], options: Options): Promise<Tasks[T]['output']> {
    options.signal.throwIfAborted()
    const over = new AbortController()
    const work = this.#inTurn(() => this.#withFallback(task, input, options))
    const output = await Promise.race([work, whenAborted(options.signal, over.signal)]).finally(() => over.abort())
    return output as Tasks[T]['output']
  }

  /** Resolves when the tasks before it are done, and the process has let go of its model. */
  unload(): Promise<unknown> {
    return this.#inTurn(() => {
      const ended = this.#child && once(this.#child, 'exit')
      this.close()
      return ended
    })
  }

  close(): void {
    clearTimeout(this.#idle)
    this.#child?.kill('SIGKILL')
    this.#child = null
  }

  /** Graphics drivers fail in many ways, and the processor is always there. */
  async #withFallback(task: TaskName, input: object, options: Options): Promise<unknown> {
    let hasWritten = false
    const onText = (text: string) => {
      hasWritten = true
      options.onText?.(text)
    }
    try {
      return await this.#perform(task, input, { ...options, onText })
    } catch (error) {
      const isEnginesFault = /^model\.(?:engine|notLoaded)/.test(reasonOf(error).code)
      if (!this.#isOnGpu || !isEnginesFault || options.signal.aborted) throw error
      this.#mayUseGpu = false
      this.close()
      if (hasWritten) throw error
      return this.#perform(task, input, options)
    }
  }

  #perform(task: TaskName, input: object, { signal, onText, readingMs = 0 }: Options): Promise<unknown> {
    signal.throwIfAborted()
    const { home, patienceMs, idleMs } = this.#config
    clearTimeout(this.#idle)
    const child = this.#child ?? this.#start()
    return new Promise((resolve, reject) => {
      const settle = (how: () => void) => {
        clearTimeout(silence)
        signal.removeEventListener('abort', onAbort)
        child.off('message', onMessage).off('exit', onExit).off('error', onExit)
        this.#idle = setTimeout(() => this.close(), idleMs.engine).unref()
        how()
      }
      const giveUp = (error: PinciteError) => {
        log(home, `the engine's ${task} task ended: ${error.notice.code} (${child.signalCode ?? child.exitCode})`)
        this.close()
        settle(() => reject(error))
      }
      const waitFor = (ms: number) => setTimeout(() => giveUp(failure('model.engineSilent')), ms)
      let silence = waitFor(SPELLS.silent * patienceMs.model + readingMs)
      const onExit = () => giveUp(failure('model.engineCrashed'))
      function onAbort(): void {
        child.send({ task: 'stop' }, () => {})
        clearTimeout(silence)
        silence = waitFor(SPELLS.stopping * patienceMs.model)
      }
      const onMessage = (message: FromEngine) => {
        if (!signal.aborted) silence.refresh()
        if (message.type === 'usingGpu') this.#isOnGpu = true
        if (message.type === 'text' && !signal.aborted) onText?.(message.text)
        if (message.type === 'output') settle(() => resolve(message.output))
        if (message.type !== 'error') return
        log(home, `the engine's ${task} task failed: ${message.trace}`)
        settle(() => reject(fromProblem(message.error)))
      }
      signal.addEventListener('abort', onAbort)
      child
        .on('message', onMessage)
        .on('exit', onExit)
        .on('error', onExit)
        .send({ task, input }, () => {})
    })
  }

  #start(): ChildProcess {
    const child = fork(this.#config.engineScript, [this.#mayUseGpu ? 'gpu' : 'cpu'], {
      execPath: this.#config.engineProgram,
      // The app's fuses shut this out, but they do not reach a plain Node.
      env: { ...process.env, NODE_OPTIONS: undefined },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    const forget = () => {
      if (this.#child === child) this.#child = null
    }
    this.#isOnGpu = false
    this.#child = child.on('exit', forget).on('error', forget)
    return child
  }
}
