import { type ChildProcess, fork } from 'node:child_process'
import { availableParallelism, constants, setPriority, totalmem } from 'node:os'
import { fromProblem, PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { FromWorker, GivingWay, Job, OnSteps, ToWorker } from './job'
import { MOST_KEPT_BYTES, memoryFor, OUT_OF_MEMORY } from './memory'

const IDLE_MS = 10_000
/** A worker may need half a gigabyte, and together they keep to a quarter of the memory. */
const MEMORY_FOR_EACH = 2 ** 31

/** How many jobs of one kind to run side by side. */
export const WORKERS = Math.max(1, Math.min(availableParallelism(), Math.round(totalmem() / MEMORY_FOR_EACH)))

export type JobOptions = { signal: AbortSignal; onPages?: OnSteps; givingWay?: GivingWay }

const tooCostly = () => new PinciteError('file_too_large', notice('file.tooCostly'))

function lowerPriority({ pid }: ChildProcess): void {
  try {
    if (pid) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // It is lower already.
  }
}

/** Runs jobs in child processes, which are reused while there is work and let go when there is none. */
export class WorkerPool {
  readonly #script: string
  readonly #stallMs: number
  readonly #log: (entry: string) => void
  readonly #all = new Set<ChildProcess>()
  readonly #forModels = new WeakSet<ChildProcess>()
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>()

  constructor(script: string, stallMs: number, log: (entry: string) => void = () => {}) {
    this.#log = log
    this.#script = script
    this.#stallMs = stallMs
  }

  run<Input extends object, Output>(
    job: Job<Input, Output>,
    input: NoInfer<Input>,
    { signal, onPages, givingWay }: JobOptions,
  ): Promise<Output> {
    signal.throwIfAborted()
    const child = this.#take(job.holdsModel === true)
    const fileBytes = 'bytes' in input && input.bytes instanceof Uint8Array ? input.bytes.length : 0
    // The cap is against what a file may ask for. Models and stored text have limits of their own.
    const mostBytes = 'bytes' in input ? memoryFor(fileBytes) : totalmem()
    const note = (what: string) => this.#log(`a worker's ${job.name} job (${fileBytes} bytes) ${what}`)
    let isOutOfMemory = false
    return new Promise((resolve, reject) => {
      const release = () => {
        clearTimeout(stall)
        signal.removeEventListener('abort', onAbort)
        child.off('message', onMessage).off('close', onExit).off('error', onExit)
        child.stderr?.off('data', onPrinted)
      }
      const abandon = (error: unknown) => {
        release()
        child.kill('SIGKILL')
        reject(error)
      }
      const onAbort = () => abandon(signal.reason)
      // What a library prints may quote the file, so it is only looked through.
      const onPrinted = (printed: Buffer) => {
        isOutOfMemory ||= printed.includes(OUT_OF_MEMORY)
      }
      const onExit = () => {
        note(`crashed: ${isOutOfMemory ? OUT_OF_MEMORY : (child.signalCode ?? `status ${child.exitCode}`)}`)
        abandon(isOutOfMemory && fileBytes > 0 ? tooCostly() : fromProblem(job.crash))
      }
      const onMessage = (message: FromWorker) => {
        if (message.type === 'pages') {
          stall.refresh()
          return onPages?.(message.pagesDone, message.pageCount)
        }
        if (message.type !== 'output') note(`failed: ${message.trace}`)
        if (message.type === 'crash') return
        release()
        if (!job.holdsModel && message.memoryBytes > MOST_KEPT_BYTES) child.kill('SIGKILL')
        else this.#rest(child)
        return message.type === 'output' ? resolve(message.output as Output) : reject(fromProblem(message.error))
      }
      const stall = setTimeout(() => {
        note('made no progress')
        abandon(new PinciteError('reader_failed', notice('file.readerStalled', { seconds: this.#stallMs / 1000 })))
      }, this.#stallMs)
      signal.addEventListener('abort', onAbort)
      child.stderr?.on('data', onPrinted)
      child
        .on('message', onMessage)
        .on('close', onExit)
        .on('error', onExit)
        .send({ job: job.name, input, mostBytes, givingWay } satisfies ToWorker)
    })
  }

  close(): void {
    for (const child of this.#all) child.kill('SIGKILL')
  }

  /** A model is not loaded on top of what reading has left in a worker. */
  #take(isForModel: boolean): ChildProcess {
    for (const rested of this.#idle.keys()) {
      this.#wake(rested)
      if (this.#forModels.has(rested) === isForModel) return rested
      rested.kill()
    }
    const child = this.#start()
    if (isForModel) this.#forModels.add(child)
    return child
  }

  #start(): ChildProcess {
    const child = fork(this.#script, [String(process.pid)], {
      env: {
        ...process.env,
        // Under Electron, `process.execPath` is the app itself.
        ELECTRON_RUN_AS_NODE: '1',
        ORT_DISABLE_TELEMETRY: '1',
        // Makes glibc give the buffers of pictures back to the system.
        MALLOC_MMAP_THRESHOLD_: String(2 ** 18),
      },
      // Left to itself, V8 lets garbage grow to four times what is in use, and keeps 128 MB for new objects.
      execArgv: ['--heap-growing-percent=50', '--max-semi-space-size=16'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    child.stderr?.resume()
    lowerPriority(child)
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
