import Database from 'better-sqlite3'

// Locks between processes. The system gives them up when their process dies.

type Release = () => void

const SHARING_WAIT_MS = 5000

function take(path: string, timeout: number, statement: string): Release | null {
  const file = new Database(path, { timeout })
  try {
    file.exec(`PRAGMA journal_mode = MEMORY; ${statement}`)
    return () => void file.close()
  } catch (error) {
    file.close()
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return null
    throw error
  }
}

/** Takes the lock alone. Null if anyone holds it. */
export const tryLock = (path: string) => take(path, 0, 'BEGIN EXCLUSIVE')

/** Takes the lock beside any others who share it. It only signals, so where it cannot be had, work goes on without. */
export function shareLock(path: string): Release {
  try {
    return take(path, SHARING_WAIT_MS, 'BEGIN; SELECT 1 FROM sqlite_schema') ?? (() => {})
  } catch {
    return () => {}
  }
}
