// The entry point of a worker: a child process that reads or embeds, and can be killed without harm to the library.

import { Worker } from 'node:worker_threads'
import { toProblem } from '../../contract/errors'
import { traceOf } from '../base/log'
import { pause } from '../base/pause'
import { guardSockets } from '../network/socket-guard'
import type { FromWorker, GivingWay, Outcome, ToWorker } from '../workers/job'
import { MEMORY_FOR_PAGES, MOST_KEPT_BYTES } from '../workers/memory'
import { POLL_MS, restingFor } from '../workers/right-of-way'
import { jobs } from './jobs'

const REPORT_EVERY_MS = 100

const send = (message: FromWorker) => process.send?.(message)
let shouldRest: (() => boolean) | undefined

/** Starting OCR again costs less than being replaced, which loses all the code that V8 has compiled. */
async function finish(outcome: Outcome): Promise<void> {
  if (process.memoryUsage.rss() > MOST_KEPT_BYTES) await (await import('../formats/ocr/tesseract')).stopTesseract()
  send({ ...outcome, memoryBytes: process.memoryUsage.rss() })
}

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
  return jobs[job]?.({ ...input, onPagesToDraw } as never, (pagesDone, pageCount) => {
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
