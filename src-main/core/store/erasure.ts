import { statfsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { pause } from '../base/pause'
import { type Db, longWork } from './connection'

const KEYWORD_TABLES = ['passage_words', 'passage_fragments']
/** The rest follow by their references. */
const ERASED_TABLES = [
  ...['chats', 'question_tables', 'folders', 'embedders', 'documents', 'agent_sessions'],
  ...['successions', 'absences', 'queued_imports', 'templates', 'notes', 'reference_items'],
]
const CHECKPOINT_ATTEMPTS = 1000
const CHECKPOINT_PAUSE_MS = 10

function emptyLog(db: Db): void {
  // SQLite waits for readers and writers, but not for another process's checkpoint.
  for (let attempt = 0; attempt < CHECKPOINT_ATTEMPTS; attempt++) {
    if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0) return
    pause(CHECKPOINT_PAUSE_MS)
  }
  throw Object.assign(new Error('busy'), { code: 'SQLITE_BUSY' })
}

/**
 * Writes the database afresh, so that deleted text is in no file. `secure_delete` alone is not enough: keyword indexes
 * keep deleted terms, and a page keeps scraps of the rows that were moved out of it.
 */
export function scrub(db: Db): void {
  longWork.publish(true)
  const { bavail, bsize } = statfsSync(dirname(db.name))
  if (bavail * bsize < statSync(db.name).size) throw Object.assign(new Error('no room'), { code: 'ENOSPC' })
  for (const table of KEYWORD_TABLES) db.exec(`INSERT INTO ${table} (${table}) VALUES ('optimize')`)
  db.exec('VACUUM')
  emptyLog(db)
}

/** All but the choice of models and what is known of their speed. To be called in a transaction. */
export function deleteEverything(db: Db): void {
  for (const table of ERASED_TABLES) db.exec(`DELETE FROM ${table}`)
  db.exec(
    `DELETE FROM settings WHERE key NOT IN ('chatModel', 'embedModel', 'ollamaServer') AND key NOT LIKE 'promptSpeed:%'`,
  )
  for (const table of KEYWORD_TABLES) db.exec(`INSERT INTO ${table} (${table}) VALUES ('delete-all')`)
}
