import type { Broadcast } from '../base/calls'
import type { Config } from '../base/config'
import type { Db } from '../store/connection'
import type { WorkerPool } from '../workers/pool'

export type ReadNeeds = { workers: WorkerPool; config: Pick<Config, 'ocrFolders'> }
export type ImportNeeds = ReadNeeds & { db: Db; config: Pick<Config, 'home'>; broadcast: Broadcast }
/** `foldersChanged` sends `change` when a folder comes to be watched, or ceases to be. */
export type FolderNeeds = ImportNeeds & { foldersChanged: EventTarget }
