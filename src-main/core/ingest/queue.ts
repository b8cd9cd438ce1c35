import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { CallEvent } from '../../contract/events'
import type { Added, FileFailure } from '../../contract/library'
import { type Caller, isQuitting } from '../base/calls'
import { shareLock, tryLock } from '../store/lock'
import { type QueuedImport, queuedImports, requeue } from '../store/queued-imports'
import { type ImportOptions, importPaths } from './import'
import type { ImportNeeds } from './needs'

// What the user adds is noted before it is read, so that a quit or a crash only puts it off.

const LOOK_AGAIN_MS = 1000

const lockIn = (home: string) => join(home, 'adding.lock')

export async function addPaths(needs: ImportNeeds, paths: readonly string[], options: ImportOptions, caller: Caller) {
  const { db, config } = needs
  const { collection = null, encoding = null } = options
  let queued: readonly string[] = []
  function queue(due: readonly string[]): void {
    requeue(
      db,
      queued,
      due.map((path) => ({ path, collection, encoding })),
    )
    queued = due
  }
  function emit(event: CallEvent): void {
    // A folder gives way to its files.
    if (event.type === 'queued' && event.paths.join() !== queued.join()) queue(event.paths)
    caller.emit(event)
  }
  const release = shareLock(lockIn(config.home))
  try {
    queue(paths.map((path) => resolve(path)))
    const results = await importPaths(needs, paths, options, { ...caller, emit })
    const isOver = ({ error }: FileFailure) => error.code !== 'cancelled' || !isQuitting(caller.signal)
    // A file that was read has left the queue with its document's arrival.
    const failed = results.flatMap((result) => ('error' in result && isOver(result) ? result.path : []))
    if (failed.length > 0) requeue(db, failed)
    return results
  } finally {
    release()
  }
}

/** What is queued once no process is at work on the queue. */
async function abandoned({ db, config }: ImportNeeds, signal: AbortSignal): Promise<QueuedImport[]> {
  while (queuedImports(db).length > 0) {
    const release = tryLock(lockIn(config.home))
    try {
      if (release) return queuedImports(db)
    } finally {
      release?.()
    }
    await sleep(LOOK_AGAIN_MS, undefined, { signal })
  }
  return []
}

export async function resumeImports(needs: ImportNeeds, caller: Caller): Promise<(Added | FileFailure)[]> {
  const alike = Map.groupBy(await abandoned(needs, caller.signal), ({ collection, encoding }) =>
    JSON.stringify([collection, encoding]),
  )
  const results: (Added | FileFailure)[][] = []
  for (const group of alike.values()) {
    const collection = group[0]?.collection ?? undefined
    const encoding = group[0]?.encoding ?? undefined
    const paths = group.map(({ path }) => path)
    results.push(await addPaths(needs, paths, { collection, encoding, mayPutOffOcr: true }, caller))
  }
  return results.flat()
}
