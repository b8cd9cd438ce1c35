import Database from 'better-sqlite3'

/** Takes a lock that the system gives up when the process dies. Returns its release, or null if it is held. */
export function tryLock(path: string): (() => void) | null {
  const file = new Database(path, { timeout: 0 })
  try {
    file.exec('BEGIN EXCLUSIVE')
    return () => void file.close()
  } catch (error) {
    file.close()
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return null
    throw error
  }
}
