import type { Problem } from '../../contract/errors'

export type OnSteps = (done: number, total: number) => void

/** Work that is done in a worker. `processes/jobs.ts` holds its code under the same name. */
export type Job<Input, Output> = {
  name: string
  /** What the user is told if the worker dies of it. */
  crash: Problem
  /** The worker holds a model for the next such job, so it is kept however large it is. */
  holdsModel?: boolean
  /** Never set: it ties the job to the type of its code. */
  code?: (input: Input, onSteps: OnSteps) => Promise<Output>
}

/** From the time `from`, the job rests while questions are asked of the library in `home`. */
export type GivingWay = { home: string; from: number }
export type ToWorker = { job: string; input: object; mostBytes: number; givingWay?: GivingWay }
export type Outcome = { type: 'output'; output: unknown } | { type: 'error'; error: Problem; trace: string }
export type FromWorker =
  | { type: 'pages'; pagesDone: number; pageCount: number }
  | { type: 'crash'; trace: string }
  | (Outcome & { memoryBytes: number })
