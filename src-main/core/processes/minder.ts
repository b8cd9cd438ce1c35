// A thread of each worker. It stays free to end the process while a reader holds the main thread.
import { writeSync } from 'node:fs'
import { parentPort, workerData } from 'node:worker_threads'
import { OUT_OF_MEMORY } from '../workers/memory'

const LOOK_EVERY_MS = 50

const parent: number = workerData
let mostBytes = Number.POSITIVE_INFINITY

/** An orphan gets another parent, except on Windows, where the system itself ends it. */
function look(): void {
  const isTooLarge = process.memoryUsage.rss() > mostBytes
  if (isTooLarge) writeSync(2, OUT_OF_MEMORY)
  if (isTooLarge || process.ppid !== parent) process.kill(process.pid, 'SIGKILL')
}

parentPort?.on('message', (bytes: number) => {
  mostBytes = bytes
})
setInterval(look, LOOK_EVERY_MS)
