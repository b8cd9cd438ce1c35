import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Db } from '../store/connection'
import { shareLock, tryLock } from '../store/lock'
import { openLibrary } from '../store/open'
import { backUpAtOnce } from './data/backups'
import { finishDeleting } from './removal'

/** This process's connection to the library, which is opened on first use. */
export class LibraryFile {
  readonly #home: string
  readonly #lock: string
  #opened: { db: Db; release(): void } | null = null

  constructor(home: string) {
    this.#home = home
    this.#lock = join(home, 'open.lock')
  }

  get db(): Db {
    this.#opened ??= this.#open()
    return this.#opened.db
  }

  /** Does `work` while no process has the library open. */
  whileClosed<T>(work: () => T): T {
    this.close()
    const release = tryLock(this.#lock)
    if (!release) throw new PinciteError('library_unusable', notice('library.openElsewhere'))
    try {
      return work()
    } finally {
      release()
    }
  }

  close(): void {
    this.#opened?.db.close()
    this.#opened?.release()
    this.#opened = null
  }

  #open() {
    mkdirSync(this.#home, { recursive: true, mode: 0o700 })
    const release = shareLock(this.#lock)
    try {
      const db = openLibrary(this.#home, (older) => backUpAtOnce(older, this.#home))
      this.#recover(db)
      return { db, release }
    } catch (error) {
      release()
      throw error
    }
  }

  #recover(db: Db): void {
    try {
      finishDeleting(db, this.#home)
    } catch {
      // It stays owed. A full disk must not keep the user from the library, where they can make room.
    }
  }
}
