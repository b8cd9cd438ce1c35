import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { type Db, transaction } from './connection'
import { MIGRATIONS } from './schema'

/** 0 for a database with nothing in it yet. */
export const formatOf = (db: Db) => db.pragma('user_version', { simple: true }) as number

export function refuseNewer(db: Db, steps = MIGRATIONS): void {
  if (formatOf(db) <= steps.length) return
  throw new PinciteError('library_too_new', notice('library.tooNew', { format: formatOf(db), newest: steps.length }))
}

export const isOutdated = (db: Db, steps = MIGRATIONS) => formatOf(db) < steps.length

/** All the steps that are due, or none of them. */
export function migrate(db: Db, steps = MIGRATIONS): void {
  if (!isOutdated(db, steps)) return
  transaction(db, () => {
    // Another process may have migrated while this one waited for the lock.
    refuseNewer(db, steps)
    for (const step of steps.slice(formatOf(db))) db.exec(step)
    db.pragma(`user_version = ${steps.length}`)
  })
}
