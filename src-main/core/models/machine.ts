import { availableParallelism, totalmem } from 'node:os'
import type { Db } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'
import { recommendedFor } from './llama/catalogue'
import type { LlamaEngine } from './llama/engine'
import type { MachineSpeed } from './llama/messages'

/** Until the machine has been timed, each of its threads is taken for a slow one. */
const ASSUMED_SPEED_OF_THREAD = 40

export const timedMachine = (db: Db): MachineSpeed | null => JSON.parse(getSetting(db, 'machineSpeed') ?? 'null')

export async function timeThisMachine(db: Db, engine: LlamaEngine, signal: AbortSignal): Promise<void> {
  setSetting(db, 'machineSpeed', JSON.stringify(await engine.run('time', {}, { signal })))
}

export const recommendedHere = (db: Db) =>
  recommendedFor(totalmem(), timedMachine(db)?.speed ?? ASSUMED_SPEED_OF_THREAD * availableParallelism())
