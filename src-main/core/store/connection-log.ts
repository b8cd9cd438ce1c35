import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import type { Connection } from '../../contract/status'
import { moveFile } from '../base/move-file'

// The log has a database of its own, so that it never waits for the library, and a restored backup does not replace it.

const pathIn = (home: string) => join(home, 'connections.db')

function withLog<T>(home: string, work: (log: Database.Database) => T): T {
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const log = new Database(pathIn(home))
  try {
    log.exec(`PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS connections (
        address TEXT, purpose TEXT, requests INTEGER NOT NULL, first_at INTEGER NOT NULL, last_at INTEGER NOT NULL,
        PRIMARY KEY (address, purpose)
      ) STRICT, WITHOUT ROWID`)
    return work(log)
  } finally {
    log.close()
  }
}

export function logConnection(home: string, address: string, purpose: Connection['purpose']): void {
  const write = () =>
    withLog(home, (log) =>
      log
        .prepare(
          `INSERT INTO connections VALUES (@address, @purpose, 1, @now, @now)
         ON CONFLICT DO UPDATE SET requests = requests + 1, last_at = @now`,
        )
        .run({ address, purpose, now: Date.now() }),
    )
  try {
    write()
  } catch (error) {
    if (!(error instanceof Database.SqliteError && /CORRUPT|NOTADB/.test(error.code))) throw error
    moveFile(pathIn(home), `${pathIn(home)}.damaged`)
    write()
  }
}

/** The latest first. */
export function loggedConnections(home: string): Omit<Connection, 'local'>[] {
  if (!existsSync(pathIn(home))) return []
  return withLog(home, (log) =>
    log
      .prepare<[], Omit<Connection, 'local'>>(
        'SELECT address, purpose, requests, first_at AS firstAt, last_at AS lastAt FROM connections ORDER BY last_at DESC',
      )
      .all(),
  )
}

export const deleteConnectionLog = (home: string) => rmSync(pathIn(home), { force: true })
