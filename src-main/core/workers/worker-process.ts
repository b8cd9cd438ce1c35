// The entry point of a worker: a child process that reads or embeds, and can be killed without harm to the library.

import { Worker } from 'node:worker_threads'
import { type Problem, toProblem } from '../../contract/errors'
import { traceOf } from '../log'
import { guardSockets } from '../models/socket-guard'
import { pause } from '../store/pause'
import { type JobName, jobs } from './jobs'
import { MEMORY_FOR_PAGES } from './memory'
import { POLL_MS, restingFor } from './right-of-way'

/** From the time `from`, the job rests while questions are asked of the library in `home`. */
export type GivingWay = { home: string; from: number }
export type ToWorker = { job: JobName; input: object; mostBytes: number; givingWay?: GivingWay }
type Outcome = { type: 'output'; output: unknown } | { type: 'error'; error: Problem; trace: string }
export type FromWorker =
  | { type: 'pages'; pagesDone: number; pageCount: number }
  | { type: 'crash'; trace: string }
  | (Outcome & { memoryBytes: number })

const REPORT_EVERY_MS = 100

const send = (message: FromWorker) => process.send?.(message)
const finish = (outcome: Outcome) => send({ ...outcome, memoryBytes: process.memoryUsage.rss() })
let shouldRest: (() => boolean) | undefined

function giveWay(givingWay: GivingWay | undefined): void {
  if (!givingWay || Date.now() < givingWay.from) return
  shouldRest ??= restingFor(givingWay.home)
  while (shouldRest()) pause(POLL_MS)
}

async function perform({ job, input, mostBytes, givingWay }: ToWorker): Promise<unknown> {
  let reportedAt = 0
  giveWay(givingWay)
  minder.postMessage(mostBytes)
  const onPagesToDraw = () => minder.postMessage(mostBytes + MEMORY_FOR_PAGES)
  return jobs[job]({ ...input, onPagesToDraw } as never, (pagesDone, pageCount) => {
    if (pagesDone === pageCount || Date.now() - reportedAt >= REPORT_EVERY_MS) {
      send({ type: 'pages', pagesDone, pageCount })
      reportedAt = Date.now()
    }
    giveWay(givingWay)
  })
}

guardSockets()
const minder = new Worker(new URL('minder.js', import.meta.url), { workerData: Number(process.argv[2]), execArgv: [] })
minder.unref()
process.on('uncaughtException', (error) => {
  process.send?.({ type: 'crash', trace: traceOf(error) } satisfies FromWorker, () => process.exit(1))
})
process.on('disconnect', () => process.exit())
process.on('message', (message: ToWorker) => {
  perform(message).then(
    (output) => finish({ type: 'output', output }),
    (error) => finish({ type: 'error', error: toProblem(error), trace: traceOf(error) }),
  )
})
